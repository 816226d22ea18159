package dev.asterism.jdbc;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.LongConsumer;

/**
 * What Asterism's connections offer beyond JDBC, embedded and remote alike. Get it with {@code
 * connection.unwrap(AsterismConnection.class)}.
 */
public interface AsterismConnection extends Connection {
    /**
     * What a load did.
     *
     * @param created whether the table was made for the file
     * @param notices lines for a person: what was detected in the file, and the columns of a new table
     */
    record Loaded(long rows, long rejectedRows, boolean created, List<String> notices) {}

    /**
     * Loads a CSV or Parquet file of this machine, all or nothing, as one statement of the connection's transaction. A
     * missing table is made, with inferred types.
     *
     * @param table the name as SQL writes it, with its schema if need be
     * @param options those of {@code COPY ... FROM}; what they leave open is detected. {@code rejects} names a file of
     *     this machine.
     * @param bytesCopied hears how many bytes have gone to a server, or to a temporary file, so far. {@link #progress}
     *     tells of the work after that.
     */
    Loaded load(String table, Path file, Map<String, String> options, LongConsumer bytesCopied) throws SQLException;

    /**
     * Loads a stream as if it were a file, and leaves it open.
     *
     * @param name what errors call it
     */
    Loaded load(String table, InputStream content, String name, Map<String, String> options, LongConsumer bytesCopied)
            throws SQLException;

    /**
     * Runs {@code COPY table FROM STDIN} with the rows of a stream, which stays open. If the statement names a file, the
     * stream is read as that file would be.
     *
     * @param name what errors call the stream
     */
    Loaded copyIn(String sql, InputStream content, String name) throws SQLException;

    /**
     * Runs {@code COPY ... TO STDOUT} into a stream, which stays open, and returns the number of rows. If the statement names
     * a file, the stream gets what that file would.
     */
    long copyOut(String sql, OutputStream content) throws SQLException;

    /** Whether a transaction is open, which closing would roll back. */
    boolean inTransaction() throws SQLException;

    /** The share of the running statement that is done, from 0 to 1, if one runs and can tell. Any thread may ask. */
    OptionalDouble progress() throws SQLException;

    /** Stops the statement or load that is running, if any, with {@code 57014}. Any thread may call it. */
    void cancel() throws SQLException;
}
