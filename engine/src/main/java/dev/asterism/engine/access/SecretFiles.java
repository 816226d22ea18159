package dev.asterism.engine.access;

import dev.asterism.storage.file.OwnerOnly;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** The files in which a server keeps a password or a key from the machine's other accounts. */
public final class SecretFiles {
    /** In a database's folder, the password of the login that its server has made. */
    public static final String ADMIN_PASSWORD = "admin-password";

    /** In a database's folder, its users file, unless its server is given another. */
    public static final String LOGINS = "LOGINS";

    private SecretFiles() {}

    /** Replaces the file in one step, and makes its folder if that is missing. */
    public static void write(Path file, String secret) throws IOException {
        OwnerOnly.createFolders(Objects.requireNonNull(file.toAbsolutePath().getParent()));
        OwnerOnly.writeFile(file, secret.getBytes(StandardCharsets.UTF_8));
    }

    /** Whether the file's permissions give its group or other accounts any access. */
    public static boolean isExposed(Path file) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        return view != null
                && !PosixFilePermissions.toString(view.readAttributes().permissions())
                        .endsWith("------");
    }
}
