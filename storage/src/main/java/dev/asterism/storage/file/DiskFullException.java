package dev.asterism.storage.file;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A write failed for lack of room. */
public final class DiskFullException extends IOException {
    private static final long serialVersionUID = 1L;

    public DiskFullException(@Nullable Throwable cause) {
        super("the disk is full", cause);
    }

    DiskFullException(String reason) {
        super(reason);
    }
}
