package dev.asterism.server.demo;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes rows of ASCII fields separated by {@code |}. Fields hold no separator, quote or line end. */
final class DelimitedWriter implements AutoCloseable {
    private static final int LONGEST_ROW = 1024;

    private final OutputStream out;
    private final byte[] buffer = new byte[1 << 16];
    private int size;

    DelimitedWriter(Path file) throws IOException {
        out = Files.newOutputStream(file);
    }

    DelimitedWriter field(String text) {
        for (int i = 0; i < text.length(); i++) {
            buffer[size++] = (byte) text.charAt(i);
        }
        buffer[size++] = '|';
        return this;
    }

    /** Writes a number that is not negative. */
    DelimitedWriter field(long number) {
        int digits = 1;
        for (long power = 10; power <= number; power *= 10) {
            digits++;
        }
        long rest = number;
        for (int i = size + digits - 1; i >= size; i--) {
            buffer[i] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        size += digits;
        buffer[size++] = '|';
        return this;
    }

    DelimitedWriter field(boolean flag) {
        return field(flag ? 1 : 0);
    }

    void endRow() throws IOException {
        buffer[size - 1] = '\n';
        if (size > buffer.length - LONGEST_ROW) {
            out.write(buffer, 0, size);
            size = 0;
        }
    }

    @Override
    public void close() throws IOException {
        try (out) {
            out.write(buffer, 0, size);
        }
    }
}
