package dev.asterism.storage.write;

import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.table.DatabaseState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The files that a transaction has made. One that a later statement supersedes is removed as soon as no savepoint and no
 * open snapshot has it.
 */
public final class PrivateFiles implements AutoCloseable {
    private final Scratch files;
    private final List<Generation> earlier = new ArrayList<>();
    private Generation current = new Generation(Set.of());

    /** The files of the states between two changes to them. Any thread may give up a hold. */
    public static final class Generation {
        private final Set<Extent> files;
        private final AtomicInteger holds = new AtomicInteger();

        private Generation(Set<Extent> files) {
            this.files = files;
        }

        public void release() {
            holds.decrementAndGet();
        }
    }

    PrivateFiles(ExtentSpace space) {
        files = new Scratch(space, () -> {});
    }

    Scratch all() {
        return files;
    }

    /** Keeps the present state's files until the result is released. */
    Generation hold() {
        current.holds.incrementAndGet();
        return current;
    }

    /** Takes those of a statement's files that its result uses. */
    void advance(DatabaseState base, DatabaseState result, Scratch statement) {
        if (statement.isEmpty() && files.isEmpty()) {
            return;
        }
        Set<Extent> used = result.filesOfTablesNewSince(base);
        statement.moveTo(files, used);
        Set<Extent> own = Set.copyOf(files.madeAmong(used));
        moveTo(own.equals(current.files) ? current : new Generation(own));
    }

    /** Makes a generation the present one: a new one, or one that is held. */
    void moveTo(Generation generation) {
        if (!generation.equals(current)) {
            earlier.add(current);
            current = generation;
            earlier.remove(generation);
        }
    }

    void removeSuperseded() {
        if (earlier.removeIf(generation -> generation.holds.get() == 0)) {
            Set<Extent> needed = new HashSet<>(current.files);
            earlier.forEach(generation -> needed.addAll(generation.files));
            files.keepOnly(needed);
        }
    }

    /** Removes the files that no commit took. */
    @Override
    public void close() {
        files.close();
    }
}
