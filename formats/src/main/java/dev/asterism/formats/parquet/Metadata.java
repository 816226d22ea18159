package dev.asterism.formats.parquet;

import dev.asterism.formats.file.FileRange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Reads the structures of a footer or a page header. */
final class Metadata {
    /** Thrift reads nearly everything a byte at a time, which is slow through its transport. */
    private static final class Protocol extends TCompactProtocol {
        private final InputStream bytes;

        Protocol(InputStream bytes, long available) throws TException {
            super(new TIOStreamTransport(bytes), available, available);
            this.bytes = bytes;
        }

        @Override
        public byte readByte() throws TException {
            try {
                int next = bytes.read();
                require(next >= 0, "it is cut short");
                return (byte) next;
            } catch (IOException failure) {
                throw new TException(failure);
            }
        }
    }

    private Metadata() {}

    /** No string or list may claim to be longer than the bytes that there are. */
    static <T extends TBase<?, ?>> T read(T structure, InputStream bytes, long available) throws IOException {
        try {
            structure.read(new Protocol(bytes, available));
            return structure;
        } catch (TException | StackOverflowError malformed) {
            throw new IOException("its metadata cannot be read", malformed);
        }
    }

    static byte[] encode(TBase<?, ?> structure) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            structure.write(new TCompactProtocol(new TIOStreamTransport(bytes)));
        } catch (TException failure) {
            throw new IOException("its metadata cannot be written", failure);
        }
        return bytes.toByteArray();
    }

    static byte[] readExactly(FileRange range, int length) throws IOException {
        require(length >= 0 && length <= range.remaining(), "a page reaches past the end of the data");
        byte[] bytes = new byte[length];
        require(range.readNBytes(bytes, 0, length) == length, "it is cut short");
        return bytes;
    }

    static void require(boolean condition, String problem) throws IOException {
        if (!condition) {
            throw new IOException(problem);
        }
    }
}
