package dev.asterism.engine.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A name with wildcards.
 *
 * @param folder all before the first part that has one; empty, or ending in a separator
 */
record FilePattern(String folder, String glob) {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    /** A file that matched, and whether it is a symbolic link. */
    record Match(Path relative, boolean link) {}

    static Optional<FilePattern> of(String written) {
        String name = written.replace(File.separatorChar, '/');
        Matcher wildcard = WILDCARD.matcher(name);
        if (!wildcard.find()) {
            return Optional.empty();
        }
        int split = name.lastIndexOf('/', wildcard.start()) + 1;
        return Optional.of(new FilePattern(name.substring(0, split), name.substring(split)));
    }

    /** The pattern for every file in a folder, and in those below it. */
    static FilePattern allIn(String folder) {
        return new FilePattern(folder.endsWith("/") ? folder : folder + "/", "**");
    }

    /** The name of a file that matched. A URI has its bytes, which the encoding of the JVM's locale may not be able to show. */
    String nameOf(Path root, Path file) {
        String name = file.toString();
        boolean plain = name.chars().allMatch(c -> c < 0x80 && c != '?' && c != '\\');
        return folder
                + (plain
                        ? name
                        : root.toUri().relativize(root.resolve(file).toUri()).getPath());
    }

    /** The matching files under the real folder, by their relative names, sorted. Hidden ones, markers and linked folders are passed over. */
    List<Match> matches(Path root, Runnable cancelCheck) throws IOException {
        PathMatcher matcher;
        try {
            matcher = root.getFileSystem().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
        } catch (PatternSyntaxException malformed) {
            throw new AsterismException(
                    SqlState.UNDEFINED_FILE,
                    "there is no file '%s', and it is no pattern: %s"
                            .formatted(folder + glob, malformed.getDescription()));
        }
        boolean hiddenToo = glob.startsWith(".") || glob.contains("/.");
        boolean markersToo = glob.startsWith("_") || glob.contains("/_");
        int depth = glob.contains("**")
                ? Integer.MAX_VALUE
                : 1 + (int) glob.chars().filter(c -> c == '/').count();
        List<Match> found = new ArrayList<>();
        Files.walkFileTree(root, Set.of(), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                return directory.equals(root) || isVisible(directory)
                        ? FileVisitResult.CONTINUE
                        : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                cancelCheck.run();
                Path relative = root.relativize(file);
                if (isVisible(file)
                        && matcher.matches(relative)
                        && (attributes.isRegularFile() || !Files.isDirectory(file))) {
                    found.add(new Match(relative, attributes.isSymbolicLink()));
                }
                return FileVisitResult.CONTINUE;
            }

            /** A folder that cannot be listed matters only if the pattern reaches into it. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                if (depth > 1 || file.equals(root)) {
                    throw failure;
                }
                return FileVisitResult.CONTINUE;
            }

            private boolean isVisible(Path path) {
                String name = path.getFileName().toString();
                return (hiddenToo || !name.startsWith(".")) && (markersToo || !FolderFiles.isMarker(name));
            }
        });
        found.sort(Comparator.comparing(Match::relative));
        return found;
    }
}
