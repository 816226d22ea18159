package dev.asterism.formats.file;

/** The memory that one statement's readers and writers of files may use. Threads may share it. */
public interface Buffers {
    /** Reserves more, or fails with {@code 53200}; a negative number gives back. */
    void change(long bytes);

    /** Whether so many more bytes would be no burden, for work that can do without them. */
    boolean hasRoom(long bytes);

    /** The most that could be reserved. */
    long limit();
}
