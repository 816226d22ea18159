package dev.asterism.formats.chunk;

/** Knows where the records of a format end. */
public interface RecordEnds {
    /** The position after the last whole record among the first bytes, which begin with a record; 0 if there is none. */
    int endOfLastRecord(byte[] data, int length);

    /** What may have made a record too long, after a semicolon. */
    default String causeOfLongRecord() {
        return "";
    }
}
