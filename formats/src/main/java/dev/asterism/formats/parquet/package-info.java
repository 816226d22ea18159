/**
 * Reads and writes flat Parquet files. Apache Parquet supplies the metadata structures, the encoders and the bit packing, none of which needs Hadoop. Its decoders size arrays by counts that a damaged file may inflate, so pages are decoded here, a batch at a time.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.formats.parquet;

import org.jspecify.annotations.NullMarked;
