package dev.asterism.packaging;

import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Rewrites a jar in place, so that a new JVM has less to do before its first answer. */
public final class QuickStart {
    private static final String CLASS = ".class";
    private static final String PRELOADED = "dev/asterism/engine/preloaded.txt";

    private QuickStart() {}

    /** The arguments are the jar, and then the folders in it whose classes are to be rewritten. */
    public static void main(String[] arguments) throws IOException, InterruptedException, URISyntaxException {
        Path jar = Path.of(arguments[0]);
        rewrite(jar, List.of(arguments).subList(1, arguments.length));
        prepare(jar, FirstClasses.observe(jar));
    }

    private static void rewrite(Path file, List<String> folders) throws IOException {
        URL[] classPath = {file.toUri().toURL()};
        try (FileSystem jar = FileSystems.newFileSystem(file);
                URLClassLoader loader = new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader())) {
            Map<String, byte[]> classes = new TreeMap<>();
            for (String folder : folders) {
                read(jar.getPath(folder), classes);
            }
            Map<String, byte[]> rewritten = Linker.link(classes);
            classes.forEach((name, bytes) -> {
                if (OldClasses.isOld(bytes)) {
                    rewritten.put(name, OldClasses.update(bytes, loader));
                }
            });
            for (Map.Entry<String, byte[]> entry : rewritten.entrySet()) {
                Files.write(jar.getPath(entry.getKey() + CLASS), entry.getValue());
            }
        }
    }

    /** Lists the classes of a query for the engine to load ahead, and saves the JVM from decompressing those it needs. */
    private static void prepare(Path file, FirstClasses first) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(file, Map.of("noCompression", "true"))) {
            Files.write(
                    jar.getPath(PRELOADED),
                    first.ofQuery().stream().map(name -> name.replace('/', '.')).toList());
            for (String name : first.all()) {
                Path entry = jar.getPath(name + CLASS);
                if (Files.exists(entry)) {
                    Files.write(entry, Files.readAllBytes(entry));
                }
            }
        }
    }

    private static void read(Path folder, Map<String, byte[]> classes) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                String name = file.toString();
                if (name.endsWith(CLASS)) {
                    classes.put(name.substring(0, name.length() - CLASS.length()), Files.readAllBytes(file));
                }
            }
        }
    }
}
