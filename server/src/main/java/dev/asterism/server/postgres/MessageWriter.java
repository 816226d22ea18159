package dev.asterism.server.postgres;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Gathers messages for a client, and sends them when asked or when they are many. */
final class MessageWriter {
    /** The most that goes to the socket at a time. */
    static final int SEND_BYTES = 64 << 10;

    private static final int USUAL_BYTES = 4 << 10;
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private final ClientSocket socket;
    private byte[] buffer = new byte[USUAL_BYTES];
    private int size;

    /** Where the last whole message ends. */
    private int whole;

    private boolean broken;

    MessageWriter(ClientSocket socket) {
        this.socket = socket;
    }

    /** Begins a message. One that a failure left unfinished is dropped. */
    MessageWriter begin(char type) {
        size = whole;
        return int8(type).int32(0);
    }

    void end() throws IOException {
        INTS.set(buffer, whole + 1, size - whole - 1);
        whole = size;
        if (whole >= SEND_BYTES) {
            send();
        }
    }

    /** Sends the answer to a request for encryption, which is a byte and no message. */
    void sendByte(char answer) throws IOException {
        whole = int8(answer).size;
        flush();
    }

    void flush() throws IOException {
        send();
        if (buffer.length > USUAL_BYTES) {
            buffer = new byte[USUAL_BYTES];
        }
    }

    private void send() throws IOException {
        if (broken) {
            throw new IOException("an earlier write did not end");
        }
        broken = true;
        for (int at = 0; at < whole; at += 2 * SEND_BYTES) {
            socket.write(buffer, at, Math.min(2 * SEND_BYTES, whole - at));
        }
        broken = false;
        size = 0;
        whole = 0;
    }

    /** The place of the next byte, which holds until the message ends. */
    int size() {
        return size;
    }

    boolean equalsFrom(int start, byte[] other) {
        return Arrays.equals(buffer, start, size, other, 0, other.length);
    }

    /** Whether a byte from a place on is marked in a table of all 256. */
    boolean holdsAnyFrom(int start, boolean[] marked) {
        for (int at = start; at < size; at++) {
            if (marked[buffer[at] & 0xFF]) {
                return true;
            }
        }
        return false;
    }

    byte[] takeBackFrom(int start) {
        byte[] taken = Arrays.copyOfRange(buffer, start, size);
        size = start;
        return taken;
    }

    /** Leaves room for the length of a value, and returns the place for {@link #endValue}. */
    int beginValue() {
        return int32(0).size;
    }

    void endValue(int start) {
        INTS.set(buffer, start - Integer.BYTES, size - start);
    }

    MessageWriter int8(int value) {
        makeRoom(1);
        buffer[size++] = (byte) value;
        return this;
    }

    MessageWriter int16(int value) {
        return int8(value >> 8).int8(value);
    }

    MessageWriter int32(int value) {
        makeRoom(Integer.BYTES);
        INTS.set(buffer, size, value);
        size += Integer.BYTES;
        return this;
    }

    MessageWriter int64(long value) {
        return int32((int) (value >> 32)).int32((int) value);
    }

    MessageWriter bytes(byte[] bytes) {
        return bytes(bytes, 0, bytes.length);
    }

    MessageWriter bytes(byte[] bytes, int offset, int length) {
        makeRoom(length);
        System.arraycopy(bytes, offset, buffer, size, length);
        size += length;
        return this;
    }

    MessageWriter text(String text) {
        return bytes(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Text that ends in a zero byte. A zero within it would end it early, so that becomes a space. */
    MessageWriter string(String text) {
        return text(text.replace('\0', ' ')).int8(0);
    }

    /** The digits of a number that is not negative, with zeros before them up to a width. */
    MessageWriter digits(long number, int width) {
        int count = 1;
        for (long bound = 10; count < 19 && number >= bound; bound *= 10) {
            count++;
        }
        count = Math.max(count, width);
        makeRoom(count);
        long rest = number;
        for (int at = size + count - 1; at >= size; at--) {
            long higher = rest / 10;
            buffer[at] = (byte) ('0' + (rest - 10 * higher));
            rest = higher;
        }
        size += count;
        return this;
    }

    private void makeRoom(int bytes) {
        if (bytes > buffer.length - size) {
            int needed = Math.addExact(size, bytes);
            buffer = Arrays.copyOf(buffer, Math.max(needed, (int) Math.min(2L * buffer.length, 1 << 30)));
        }
    }
}
