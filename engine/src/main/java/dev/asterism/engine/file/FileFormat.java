package dev.asterism.engine.file;

import dev.asterism.formats.csv.CsvTable;
import dev.asterism.formats.csv.CsvWriter;
import dev.asterism.formats.file.BatchWriter;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.FileSignature;
import dev.asterism.formats.file.FileTable;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.parquet.ParquetTable;
import dev.asterism.formats.parquet.ParquetWriter;
import dev.asterism.formats.postgres.TextTable;
import dev.asterism.formats.postgres.TextWriter;
import dev.asterism.jdbc.metadata.Product;
import dev.asterism.storage.error.AsterismException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The formats of data files. */
public enum FileFormat {
    CSV,
    /** That of PostgreSQL's {@code COPY}. */
    TEXT,
    PARQUET;

    /** The format that the options name, if they do. */
    static Optional<FileFormat> given(FileOptions options) {
        return options.text("FORMAT")
                .map(name -> Arrays.stream(values())
                        .filter(format -> format.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> AsterismException.unsupported("COPY with FORMAT " + name)));
    }

    /** Unless the options tell, the first bytes do. */
    static FileFormat toRead(InputFile file, FileOptions options) {
        return given(options)
                .orElseGet(() -> file.signature().equals(Optional.of(FileSignature.PARQUET)) ? PARQUET : CSV);
    }

    /** Unless the options tell, the name does. */
    static FileFormat toWrite(String name, FileOptions options) {
        return given(options).orElseGet(() -> {
            String lower = name.toLowerCase(Locale.ROOT);
            if (lower.matches("(?s).*\\.(xlsx?|jsonl?|ndjson)")) {
                throw AsterismException.unsupported("writing a " + lower.substring(lower.lastIndexOf('.')) + " file");
            }
            return lower.endsWith(".parquet") || lower.endsWith(".pq") ? PARQUET : CSV;
        });
    }

    /** Parquet is opened one file at a time, here and in {@link #into}. {@link FileSets} puts the files together. */
    FileTable inferred(List<InputFile> files, FileOptions options, WorkContext context) {
        return switch (this) {
            // The function read_csv reads PostgreSQL's text too.
            case CSV ->
                given(options).equals(Optional.of(TEXT))
                        ? TextTable.inferred(files, options, context)
                        : CsvTable.inferred(files, options, context);
            case TEXT -> TextTable.inferred(files, options, context);
            case PARQUET -> ParquetTable.of(files.get(0), options, context);
        };
    }

    FileTable into(LoadTarget target, List<InputFile> files, FileOptions options, WorkContext context) {
        return switch (this) {
            case CSV -> CsvTable.into(target, files, options, context);
            case TEXT -> TextTable.into(target, files, options, context);
            case PARQUET -> ParquetTable.into(target, files.get(0), options, context);
        };
    }

    BatchWriter writer(
            OutputStream out, String name, List<FileColumn> columns, FileOptions options, WorkContext context)
            throws IOException {
        return switch (this) {
            case CSV -> CsvWriter.open(out, name, columns, options, context);
            case TEXT -> TextWriter.open(out, name, columns, options, context);
            case PARQUET ->
                new ParquetWriter(out, columns, options, Product.NAME + " version " + Product.VERSION, context);
        };
    }
}
