package dev.asterism.jdbc.metadata;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The product's name and version. */
public final class Product {
    public static final String NAME = "Asterism";
    public static final String VERSION = readVersion();
    /** The one name of client information. */
    public static final String APPLICATION_NAME = "ApplicationName";

    private Product() {}

    public static int major() {
        return part(0);
    }

    public static int minor() {
        return part(1);
    }

    private static int part(int index) {
        return Integer.parseInt(VERSION.split("[.-]", -1)[index]);
    }

    private static String readVersion() {
        try (InputStream stream = Objects.requireNonNull(Product.class.getResourceAsStream("version.txt"))) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
