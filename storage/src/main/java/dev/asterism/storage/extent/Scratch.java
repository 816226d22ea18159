package dev.asterism.storage.extent;

import dev.asterism.storage.file.OpenFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** One piece of work that makes files. Closing it removes those that nobody took. One thread uses it at a time. */
public final class Scratch implements AutoCloseable {
    private final ExtentSpace space;
    private final Runnable checkCancelled;
    private final List<BufferMemory> buffers = new ArrayList<>();
    private final List<Extent> made = new ArrayList<>();
    private final List<OpenFile> unfinished = new ArrayList<>();

    public Scratch(ExtentSpace space, Runnable checkCancelled) {
        this.space = space;
        this.checkCancelled = checkCancelled;
    }

    public ExtentSpace space() {
        return space;
    }

    /** Throws if the work is no longer wanted. */
    public void checkCancelled() {
        checkCancelled.run();
    }

    /** Memory for a writer, which is given back when this closes if the writer has not done so. */
    public BufferMemory newBuffer() {
        BufferMemory buffer = new BufferMemory(space.cache().pool());
        buffers.add(buffer);
        return buffer;
    }

    OpenFile create(String name) {
        OpenFile file = space.folder().create(name);
        unfinished.add(file);
        return file;
    }

    void finished(OpenFile file, Extent extent) {
        unfinished.remove(file);
        add(extent);
    }

    void add(Extent extent) {
        made.add(extent);
    }

    public boolean isEmpty() {
        return made.isEmpty();
    }

    /** The finished files that are among the given ones. */
    public List<Extent> madeAmong(Set<Extent> wanted) {
        return made.stream().filter(wanted::contains).toList();
    }

    /** Stops answering for some files, which the caller has taken. */
    public void release(Collection<Extent> taken) {
        made.removeAll(Set.copyOf(taken));
    }

    /** Answers again for files that were released. */
    public void takeBack(Collection<Extent> files) {
        made.addAll(files);
    }

    /** Hands the wanted files to longer-lived work. */
    public void moveTo(Scratch other, Set<Extent> wanted) {
        List<Extent> moved = madeAmong(wanted);
        other.made.addAll(moved);
        release(moved);
    }

    /** Removes the finished files that are no longer needed. */
    public void keepOnly(Set<Extent> needed) {
        List<Extent> unneeded =
                made.stream().filter(file -> !needed.contains(file)).toList();
        release(unneeded);
        unneeded.forEach(Extent::delete);
    }

    @Override
    public void close() {
        buffers.forEach(buffer -> buffer.resize(0));
        buffers.clear();
        for (OpenFile file : unfinished) {
            file.close();
            space.folder().delete(file.name());
        }
        unfinished.clear();
        made.forEach(Extent::delete);
        made.clear();
    }
}
