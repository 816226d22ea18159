package dev.asterism.server.shell;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.jline.reader.History;
import org.jline.reader.impl.history.DefaultHistory;

/** A history that keeps input which may hold a secret for this session only, and out of its file. */
final class DiscreetHistory extends DefaultHistory {
    @Override
    public boolean isPersistable(History.Entry entry) {
        return !Secrets.mayBeIn(entry.line());
    }

    /** Makes the file, readable by its owner alone, if it is missing. Returns whether it can be written. */
    static boolean prepare(Path file) {
        try {
            if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            } else {
                Files.createFile(file);
            }
            return true;
        } catch (FileAlreadyExistsException e) {
            return Files.isRegularFile(file) && Files.isWritable(file);
        } catch (IOException e) {
            return false;
        }
    }
}
