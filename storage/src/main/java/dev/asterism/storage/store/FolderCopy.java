package dev.asterism.storage.store;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.file.LocalDisk;
import dev.asterism.storage.file.OpenFile;
import dev.asterism.storage.file.ReadOnlyDisk;
import dev.asterism.storage.journal.Journal;
import dev.asterism.storage.journal.Recovery;
import dev.asterism.storage.journal.TableEdits;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.TableState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Copies a database into a new folder, and verifies the copy by its checksums. The manifest gets its name last, so a copy
 * that a crash cut short is never taken for a database. One that fails is removed.
 */
final class FolderCopy {
    private static final int CHUNK_BYTES = 1 << 18;

    private final Folder source;
    private final DatabaseState state;
    private final CopyWatcher watcher;
    private final long bytesInAll;
    private long bytesDone;

    FolderCopy(Folder source, DatabaseState state, CopyWatcher watcher) {
        this.source = source;
        this.state = state;
        this.watcher = watcher;
        this.bytesInAll =
                2 * state.files().stream().mapToLong(Extent::fileBytes).sum();
    }

    /** Copies a database that is not open. It writes nothing there, so the folder may be read-only. */
    static CopyReport restore(Path backup, Path target, CopyWatcher watcher) {
        ReadOnlyDisk disk = new ReadOnlyDisk(backup);
        return disk.whileClosed(() -> {
            try (Folder source = new Folder(disk)) {
                if (!Journal.exists(source)) {
                    throw source.damaged(Journal.MANIFEST, "it is missing");
                }
                Recovery recovery = new Recovery(StoreOptions.defaults().spaceIn(source));
                List<String> journal = recovery.journalFiles().stream()
                        .filter(name -> !name.equals(Journal.MANIFEST))
                        .toList();
                return new FolderCopy(source, recovery.state(), watcher)
                        .to(target, journal, source.read(Journal.MANIFEST));
            }
        });
    }

    /** Copies the state's extents and index files, and the other files that the manifest names. */
    CopyReport to(Path target, List<String> otherFiles, byte[] manifest) {
        List<String> names = Stream.concat(state.files().stream().map(Extent::fileName), otherFiles.stream())
                .sorted()
                .toList();
        Set<String> present = Set.copyOf(source.list());
        for (String name : names) {
            if (!present.contains(name)) {
                throw source.damaged(name, "it is missing");
            }
        }
        boolean existed = Files.exists(target);
        if (existed) {
            requireEmpty(target, Set.of());
        }
        boolean ours = false;
        try (Folder copy = new Folder(LocalDisk.open(target))) {
            // Another copy may have come and gone before the lock was taken.
            requireEmpty(target, Set.of(LocalDisk.LOCK));
            ours = true;
            long bytes = manifest.length;
            for (String name : names) {
                bytes += copyFile(name, copy);
            }
            copy.write(Journal.NEXT_MANIFEST, manifest);
            verify(copy);
            copy.sync();
            copy.replace(Journal.NEXT_MANIFEST, Journal.MANIFEST);
            return new CopyReport(
                    state.tables().size(),
                    state.tables().stream().mapToLong(TableState::rowCount).sum(),
                    names.size() + 1,
                    bytes);
        } catch (RuntimeException | Error e) {
            if (ours) {
                remove(target, names, existed, e);
            }
            throw e;
        }
    }

    private long copyFile(String name, Folder copy) {
        try (OpenFile from = source.open(name, false);
                OpenFile to = copy.create(name)) {
            long size = from.size();
            for (long position = 0; position < size; position += CHUNK_BYTES) {
                byte[] bytes = from.read(position, (int) Math.min(CHUNK_BYTES, size - position));
                to.write(position, bytes);
                advance(bytes.length);
            }
            to.sync();
            return size;
        }
    }

    private void verify(Folder copy) {
        ExtentSpace space = StoreOptions.defaults().withCacheBytes(0).spaceIn(copy);
        for (Extent file : new Recovery(space, Journal.NEXT_MANIFEST, new TableEdits(space, List.of()))
                .state()
                .files()) {
            try {
                file.verify();
            } catch (AsterismException e) {
                // If the original is damaged too, that is the file to name.
                state.files().stream()
                        .filter(original -> original.id() == file.id())
                        .forEach(Extent::verify);
                throw e;
            } finally {
                file.close();
            }
            advance(file.fileBytes());
        }
    }

    private void advance(long bytes) {
        bytesDone += bytes;
        watcher.advanced(Math.min(bytesDone, bytesInAll), bytesInAll);
    }

    private static void requireEmpty(Path target, Set<String> allowed) {
        try (Stream<Path> entries = Files.list(target)) {
            if (entries.anyMatch(entry -> !allowed.contains(String.valueOf(entry.getFileName())))) {
                throw new AsterismException(SqlState.DUPLICATE_FILE, target + " is not empty; name a new folder");
            }
        } catch (NotDirectoryException e) {
            throw new AsterismException(SqlState.DUPLICATE_FILE, target + " is a file; name a new folder", e);
        } catch (IOException e) {
            throw new AsterismException(SqlState.IO_ERROR, "cannot look into the folder " + target, e);
        }
    }

    /** Not through the folder, which removes nothing after a failed sync. */
    private static void remove(Path target, List<String> names, boolean existed, Throwable failure) {
        try {
            for (List<String> some :
                    List.of(List.of(Journal.MANIFEST, Journal.NEXT_MANIFEST), names, List.of(LocalDisk.LOCK))) {
                for (String name : some) {
                    Files.deleteIfExists(target.resolve(name));
                }
            }
            if (!existed) {
                Files.delete(target);
            }
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
    }
}
