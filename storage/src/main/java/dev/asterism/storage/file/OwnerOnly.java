package dev.asterism.storage.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;

/** Makes folders and files that no other account of the machine may read. Without POSIX permissions they inherit their parent's. */
public final class OwnerOnly {
    private OwnerOnly() {}

    /** Makes a folder and its missing parents. A folder that is there already keeps its permissions. */
    public static void createFolders(Path folder) throws IOException {
        Files.createDirectories(folder, permissions(folder, "rwx------"));
    }

    /** Writes a whole file durably, in place of any with that name. A reader sees the old content or the new. */
    public static void writeFile(Path file, byte[] content) throws IOException {
        Path target = file.toAbsolutePath();
        Path next = target.resolveSibling(target.getFileName() + ".next");
        Files.deleteIfExists(next);
        try (FileChannel channel = FileChannel.open(
                next,
                Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                permissions(next, "rw-------"))) {
            ByteBuffer rest = ByteBuffer.wrap(content);
            while (rest.hasRemaining()) {
                channel.write(rest);
            }
            channel.force(true);
        }
        Files.move(next, target, StandardCopyOption.ATOMIC_MOVE);
        LocalDisk.sync(Objects.requireNonNull(target.getParent()));
    }

    /**
     * Whether every account may enter a folder. Then the files in it must protect themselves. A folder that is shared on
     * purpose lets in only a group or a list of accounts.
     */
    static boolean isOpenToAll(Path folder) throws IOException {
        return hasPermissions(folder)
                && Files.getPosixFilePermissions(folder).contains(PosixFilePermission.OTHERS_EXECUTE);
    }

    static void createFile(Path file) throws IOException {
        Files.createFile(file, permissions(file, "rw-------"));
    }

    /** Takes every other account's rights to a file away. */
    static void restrict(Path file) throws IOException {
        Set<PosixFilePermission> rights = Files.getPosixFilePermissions(file);
        if (rights.retainAll(PosixFilePermissions.fromString("rwx------"))) {
            Files.setPosixFilePermissions(file, rights);
        }
    }

    private static boolean hasPermissions(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private static FileAttribute<?>[] permissions(Path path, String symbols) {
        return hasPermissions(path)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(symbols))
                }
                : new FileAttribute<?>[0];
    }
}
