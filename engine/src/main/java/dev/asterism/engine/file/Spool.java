package dev.asterism.engine.file;

import dev.asterism.engine.client.Failures;
import dev.asterism.executor.memory.TempFile;
import dev.asterism.executor.memory.TempSpace;
import dev.asterism.formats.file.InputFile;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.sql.SQLException;

/**
 * A stream gathered in a database's temporary space, since a load reads its input more than once. Like a spill it has no
 * name, so that it goes with the process. One thread writes it, and after that several may read it.
 */
public final class Spool implements AutoCloseable {
    private final TempSpace space;
    /** Nothing of it is ever freed, so its pieces lie end to end. */
    private TempFile file;

    private long size;

    public Spool(TempSpace space) {
        this.space = space;
        this.file = space.newFile();
    }

    /** Adds the piece that starts at an offset, which must be the end. */
    public void append(long offset, byte[] piece) throws SQLException {
        if (offset != size) {
            throw SqlErrors.of(
                    SqlErrors.PROTOCOL_VIOLATION, "The upload is at byte " + size + ", and cannot go on at " + offset);
        }
        Failures.run(() -> append(ByteBuffer.wrap(piece)));
    }

    void append(ByteBuffer piece) {
        size += file.write(piece.slice()).length();
    }

    /** At most so many bytes from an offset on; none at the end. */
    public byte[] read(long offset, int limit) throws SQLException {
        ByteBuffer piece = ByteBuffer.allocate((int) Math.max(0, Math.min(limit, size - offset)));
        Failures.run(() -> file.read(piece, offset));
        return piece.array();
    }

    /** The bytes so far, for as long as this is open. */
    public InputFile asInput(String name) {
        return new InputFile(name, new Input());
    }

    /** Adds what is written to it. */
    public OutputStream asStream() {
        return new Output();
    }

    /** Drops the bytes so far, and takes new ones. */
    OutputFile asOutput() {
        file.close();
        file = space.newFile();
        size = 0;
        return new Output();
    }

    @Override
    public void close() {
        file.close();
    }

    private final class Input implements InputFile.Content, InputFile.Reading {
        @Override
        public long size() {
            return size;
        }

        @Override
        public InputFile.Reading open() {
            return this;
        }

        @Override
        public int read(ByteBuffer target, long position) {
            int count = target.remaining();
            file.read(target, position);
            return count;
        }

        @Override
        public void close() {}
    }

    private final class Output extends OutputStream implements OutputFile {
        @Override
        public OutputStream stream() {
            return this;
        }

        @Override
        public void write(int value) {
            append(ByteBuffer.wrap(new byte[] {(byte) value}));
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            append(ByteBuffer.wrap(bytes, offset, length));
        }

        @Override
        public void publish() {}

        @Override
        public AsterismException unwritable(IOException failure) {
            return new AsterismException(SqlState.IO_ERROR, "cannot write a temporary file: " + failure, failure);
        }

        @Override
        public void close() {}
    }
}
