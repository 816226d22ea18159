package dev.asterism.jdbc.backend;

/** One column of a frame. {@link SqlType} says which getters apply. They are undefined where the value is NULL. */
public interface FrameColumn {
    boolean isNull(int row);

    /** The value, or the low half of a 128-bit one. */
    long getLong(int row);

    /** The high half of a 128-bit value. */
    long getHigh(int row);

    double getDouble(int row);

    /** A copy of the bytes; UTF-8 for text. */
    byte[] getBytes(int row);

    String getString(int row);
}
