package dev.asterism.engine;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;

/**
 * Loads the classes of a first query on another thread, while the first database opens. The build lists them in {@code
 * asterism.jar}; other jars have no list. None of their code runs, not even an initializer, so this changes no answer and
 * cannot deadlock with a query.
 */
final class Preloader implements Runnable {
    private Preloader() {}

    static void start() {
        if (Runtime.getRuntime().availableProcessors() > 1) {
            Thread thread = new Thread(new Preloader(), "asterism-preloader");
            thread.setDaemon(true);
            thread.start();
        }
    }

    @Override
    public void run() {
        try (InputStream list = Preloader.class.getResourceAsStream("preloaded.txt")) {
            if (list != null) {
                new String(list.readAllBytes(), StandardCharsets.UTF_8).lines().forEach(Preloader::load);
            }
        } catch (IOException e) {
            // The classes are loaded when they are needed.
        }
    }

    private static void load(String name) {
        try {
            // Asking for a class's members has the JVM verify and link it.
            Constructor<?>[] unused =
                    Class.forName(name, false, Preloader.class.getClassLoader()).getConstructors();
        } catch (ClassNotFoundException | LinkageError e) {
            // The list also has classes of the JDK that built the jar.
        }
    }
}
