package dev.asterism.formats.parquet;

import dev.asterism.formats.file.FileRange;
import dev.asterism.formats.file.InputFile;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.List;

/**
 * What a file's footer says.
 *
 * @param dataEnd where the footer begins
 */
record ParquetFile(
        InputFile file,
        long size,
        long dataEnd,
        ParquetSchema schema,
        List<Footer.Group> groups,
        BitSet orderedChunks) {
    static final String MAGIC = "PAR1";

    private static final String ENCRYPTED_MAGIC = "PARE";
    /** The footer's length, and the magic. */
    private static final int TAIL_BYTES = 8;

    private static final int LARGEST_FOOTER = 100 << 20;

    /** The zone is for old timestamps of a writer that did not note its own. */
    static ParquetFile open(InputFile file, ZoneId zone) {
        InputFile.Reading channel = channel(file);
        try (channel) {
            long size = file.size();
            String first =
                    new String(new FileRange(channel, 0, size).readNBytes(MAGIC.length()), StandardCharsets.ISO_8859_1);
            if (first.equals(ENCRYPTED_MAGIC)) {
                throw AsterismException.unsupported(file.name() + " is encrypted, and encrypted Parquet");
            }
            if (!first.equals(MAGIC)) {
                throw new AsterismException(SqlState.BAD_FILE_FORMAT, file.name() + " is not a Parquet file");
            }
            Metadata.require(size >= MAGIC.length() + TAIL_BYTES, "it is cut short");
            byte[] tail = Metadata.readExactly(new FileRange(channel, size - TAIL_BYTES, size), TAIL_BYTES);
            Metadata.require(
                    new String(tail, StandardCharsets.ISO_8859_1).endsWith(MAGIC),
                    "it is cut short, and has no footer");
            int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
            long dataEnd = size - TAIL_BYTES - length;
            Metadata.require(
                    length > 0 && length <= LARGEST_FOOTER && dataEnd >= MAGIC.length(),
                    "its footer has an impossible length");
            Footer footer = Footer.read(channel, dataEnd, dataEnd + length);
            return checked(
                    new ParquetFile(
                            file,
                            size,
                            dataEnd,
                            new ParquetSchema(footer, zone),
                            footer.groups(),
                            footer.orderedChunks()),
                    footer.rows());
        } catch (IOException | RuntimeException failure) {
            throw failure instanceof AsterismException known ? known : file.damaged(problem(failure), failure);
        }
    }

    private static ParquetFile checked(ParquetFile opened, long rows) throws IOException {
        for (Footer.Group group : opened.groups) {
            Metadata.require(
                    group.rows() >= 0 && group.chunks() == opened.schema.chunkCount(),
                    "a row group does not fit the schema");
        }
        // Some writers leave the total at zero.
        Metadata.require(rows == 0 || rows == opened.rows(), "its counts of rows disagree");
        return opened;
    }

    static InputFile.Reading channel(InputFile file) {
        try {
            return file.content().open();
        } catch (IOException failure) {
            throw InputFile.unreadable(file.name(), failure);
        }
    }

    /** Damage that no check names shows as a read outside some array or buffer. */
    static String problem(Exception failure) {
        return failure instanceof IOException && failure.getMessage() != null
                ? failure.getMessage()
                : "its data cannot be decoded";
    }

    long rows() {
        return groups.stream().mapToLong(Footer.Group::rows).sum();
    }
}
