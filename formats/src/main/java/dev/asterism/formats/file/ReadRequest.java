package dev.asterism.formats.file;

import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Executor;

/**
 * What to read from a file, and with what means.
 *
 * @param fileName the file as messages name it
 * @param columns the columns of each batch, in order
 * @param columnsListed whether the user listed the columns, which then says what the file's fields are
 * @param timeZone the zone of zoned timestamps that name none
 * @param threads how many threads may work at once, the reader's own included
 */
public record ReadRequest(
        String fileName,
        List<FileColumn> columns,
        boolean columnsListed,
        ZoneId timeZone,
        int batchRows,
        Executor workers,
        int threads) {}
