package dev.asterism.engine.file;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.formats.file.Buffers;

/** Counts the buffers of files in the budget. */
public record ReservedBuffers(Reservation memory) implements Buffers {
    /** It takes nothing from waiting results, since the caller may be a task that one of them waits for. */
    @Override
    public void change(long bytes) {
        if (bytes <= 0) {
            memory.shrink(-bytes);
        } else if (!memory.tryGrow(bytes)) {
            throw memory.outOfMemory(bytes);
        } else if (memory.isClosed()) {
            memory.close();
        }
    }

    @Override
    public boolean hasRoom(long bytes) {
        return memory.hasRoom(bytes);
    }

    @Override
    public long limit() {
        return memory.limit();
    }
}
