package dev.asterism.storage.store;

import dev.asterism.storage.file.Disk;
import dev.asterism.storage.file.DiskFile;
import dev.asterism.storage.file.DiskFullException;
import dev.asterism.storage.file.Syncable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A disk that can fail at any step, fill up, and lose what was not synced. It knows what each file holds now and what
 * it held at its last sync, and likewise for the folder's names.
 */
final class SimulatedDisk implements Disk {
    enum Fault {
        /** One step fails, a write after it has stored half its bytes. */
        ERROR,
        /** That step and all later ones fail, as if the power went. */
        POWER_CUT,
        /** Writes from that step on find no room. */
        FULL,
        /** The heap runs out just before one step. */
        OUT_OF_MEMORY_BEFORE,
        /** The heap runs out when one step has had its effect. */
        OUT_OF_MEMORY_AFTER
    }

    private final Map<String, Content> names = new TreeMap<>();
    private Map<String, Content> durableNames = new TreeMap<>();
    private final List<String> steps = new ArrayList<>();
    private int faultStep = -1;
    private Fault fault = Fault.ERROR;
    private int openHandles;
    private int handleLimit = Integer.MAX_VALUE;
    private long capacity = Long.MAX_VALUE;
    private boolean readsAreSteps;
    private volatile Consumer<String> beforeStep = step -> {};

    private static final class Content {
        byte[] now = {};
        byte[] durable = {};
    }

    /** Sets a fault at the step that is this many from now. Steps are the calls that change the disk. */
    synchronized void failAt(int stepsFromNow, Fault kind) {
        faultStep = steps.size() + stepsFromNow;
        fault = kind;
    }

    /** Makes opening and reading steps too, at which a fault may be set. */
    synchronized void countReads() {
        readsAreSteps = true;
    }

    synchronized void limitHandles(int limit) {
        handleLimit = limit;
    }

    /** Lets the files grow by only so much, as if something else had taken the rest of the disk. */
    synchronized void leaveRoom(long bytes) {
        capacity += bytes - usableBytes();
    }

    synchronized void heal() {
        faultStep = -1;
    }

    /** Runs before each step, outside any lock, with a line like "sync 0000000000002.wal". */
    void beforeStep(Consumer<String> listener) {
        beforeStep = listener;
    }

    synchronized List<String> steps() {
        return List.copyOf(steps);
    }

    synchronized int openHandles() {
        return openHandles;
    }

    synchronized byte[] bytes(String name) {
        return names.get(name).now.clone();
    }

    synchronized void put(String name, byte[] bytes) {
        Content content = new Content();
        content.now = bytes;
        content.durable = bytes;
        names.put(name, content);
        durableNames.put(name, content);
    }

    List<String> named(String suffix) {
        return list().stream().filter(name -> name.endsWith(suffix)).toList();
    }

    /** What the next process finds after this one is killed: every write, synced or not. */
    synchronized SimulatedDisk afterKill() {
        SimulatedDisk copy = new SimulatedDisk();
        Map<Content, Content> copies = new HashMap<>();
        Function<Content, Content> copyOf = content -> copies.computeIfAbsent(content, original -> {
            Content made = new Content();
            made.now = original.now;
            made.durable = original.durable;
            return made;
        });
        names.forEach((name, content) -> copy.names.put(name, copyOf.apply(content)));
        durableNames.forEach((name, content) -> copy.durableNames.put(name, copyOf.apply(content)));
        return copy;
    }

    /** Only what was synced. */
    synchronized SimulatedDisk afterLosingUnsynced() {
        SimulatedDisk copy = new SimulatedDisk();
        durableNames.forEach((name, content) -> copy.put(name, content.durable));
        return copy;
    }

    /** What was synced, and any mixture of the rest: each name and each few bytes went their own way. */
    synchronized SimulatedDisk afterScramblingUnsynced(Random random) {
        SimulatedDisk copy = new SimulatedDisk();
        Set<String> all = new TreeSet<>(names.keySet());
        all.addAll(durableNames.keySet());
        for (String name : all) {
            Content content = (random.nextBoolean() ? names : durableNames).get(name);
            if (content != null) {
                copy.put(name, scramble(content, random));
            }
        }
        return copy;
    }

    private static byte[] scramble(Content content, Random random) {
        int agreed = Arrays.mismatch(content.now, content.durable);
        if (agreed < 0 || random.nextInt(4) == 0) {
            return content.now;
        }
        if (random.nextInt(4) == 0) {
            return content.durable;
        }
        byte[] mixed = Arrays.copyOf(content.now, agreed + random.nextInt(content.now.length - agreed + 1));
        for (int from = agreed; from < mixed.length; from += 32) {
            if (random.nextInt(4) == 0) {
                Arrays.fill(mixed, from, Math.min(mixed.length, from + 32), (byte) random.nextInt(2));
            }
        }
        return mixed;
    }

    /** Records a step, and returns whether it fails. */
    private boolean fails(String step) {
        beforeStep.accept(step);
        synchronized (this) {
            int number = steps.size();
            steps.add(step);
            if (number == faultStep && fault == Fault.OUT_OF_MEMORY_BEFORE) {
                throw new OutOfMemoryError("injected before: " + step);
            }
            return faultStep >= 0
                    && switch (fault) {
                        case ERROR -> number == faultStep;
                        case POWER_CUT -> number >= faultStep;
                        case FULL -> number >= faultStep && step.startsWith("write");
                        case OUT_OF_MEMORY_BEFORE, OUT_OF_MEMORY_AFTER -> false;
                    };
        }
    }

    private void step(String step) throws IOException {
        if (fails(step)) {
            throw new IOException("injected at: " + step);
        }
    }

    private synchronized void stepDone() {
        if (steps.size() - 1 == faultStep && fault == Fault.OUT_OF_MEMORY_AFTER) {
            faultStep = -1;
            throw new OutOfMemoryError("injected after: " + steps.get(steps.size() - 1));
        }
    }

    private void stepThatChangesNothing(String step) throws IOException {
        if (readsAreSteps) {
            step(step);
            stepDone();
        }
    }

    private Handle newHandle(String name) throws IOException {
        if (openHandles >= handleLimit) {
            throw new IOException("Too many open files");
        }
        openHandles++;
        return new Handle(name, names.get(name));
    }

    @Override
    public String describe(String name) {
        return "disk/" + name;
    }

    @Override
    public synchronized List<String> list() {
        return List.copyOf(names.keySet());
    }

    @Override
    public DiskFile create(String name) throws IOException {
        step("create " + name);
        synchronized (this) {
            names.put(name, new Content());
            stepDone();
            return newHandle(name);
        }
    }

    @Override
    public synchronized DiskFile open(String name, boolean writable) throws IOException {
        if (!names.containsKey(name)) {
            throw new NoSuchFileException(name);
        }
        stepThatChangesNothing("open " + name);
        return newHandle(name);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        step("rename " + from);
        synchronized (this) {
            names.put(to, names.remove(from));
            stepDone();
        }
    }

    @Override
    public void delete(String name) throws IOException {
        step("delete " + name);
        synchronized (this) {
            names.remove(name);
            stepDone();
        }
    }

    @Override
    public Syncable openFolder() throws IOException {
        stepThatChangesNothing("open folder");
        return new Syncable() {
            @Override
            public void sync() throws IOException {
                step("sync folder");
                synchronized (SimulatedDisk.this) {
                    durableNames = new TreeMap<>(names);
                    stepDone();
                }
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public synchronized long usableBytes() {
        return capacity
                - names.values().stream()
                        .mapToLong(content -> content.now.length)
                        .sum();
    }

    @Override
    public void close() {}

    private final class Handle implements DiskFile {
        private final String name;
        private final Content content;
        private boolean closed;

        Handle(String name, Content content) {
            this.name = name;
            this.content = content;
        }

        @Override
        public long size() {
            synchronized (SimulatedDisk.this) {
                return content.now.length;
            }
        }

        @Override
        public void read(long position, byte[] bytes) throws IOException {
            stepThatChangesNothing("read " + name);
            synchronized (SimulatedDisk.this) {
                if (closed) {
                    throw new IOException("read after close of " + name);
                }
                if (position + bytes.length > content.now.length) {
                    throw new EOFException();
                }
                System.arraycopy(content.now, (int) position, bytes, 0, bytes.length);
            }
        }

        @Override
        public void write(long position, byte[] bytes) throws IOException {
            boolean fails = fails("write " + name);
            synchronized (SimulatedDisk.this) {
                long room = Math.min(Integer.MAX_VALUE, Math.max(0, usableBytes())) + content.now.length - position;
                int length = (int) Math.min(room, fails ? bytes.length / 2 : bytes.length);
                content.now = Arrays.copyOf(content.now, Math.max(content.now.length, (int) position + length));
                System.arraycopy(bytes, 0, content.now, (int) position, length);
                if (fails) {
                    throw fault == Fault.FULL ? new DiskFullException(null) : new IOException("injected write error");
                }
                if (length < bytes.length) {
                    throw new DiskFullException(null);
                }
                stepDone();
            }
        }

        @Override
        public void truncate(long size) throws IOException {
            step("truncate " + name);
            synchronized (SimulatedDisk.this) {
                content.now = Arrays.copyOf(content.now, (int) size);
                stepDone();
            }
        }

        @Override
        public void sync() throws IOException {
            byte[] covered;
            synchronized (SimulatedDisk.this) {
                covered = content.now;
            }
            step("sync " + name);
            synchronized (SimulatedDisk.this) {
                content.durable = covered;
                stepDone();
            }
        }

        @Override
        public void close() {
            synchronized (SimulatedDisk.this) {
                closed = true;
                openHandles--;
            }
        }
    }
}
