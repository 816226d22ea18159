package dev.asterism.engine.pgcatalog;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The name, the oid and the columns of one relation of {@code pg_catalog}, as {@code relations.txt} lists them. */
record Shape(String name, long oid, boolean isView, Map<String, DataType> columns) {
    private static final Map<String, DataType> TYPES = Map.ofEntries(
            Map.entry("bool", DataType.BOOLEAN),
            Map.entry("int2", DataType.SMALLINT),
            Map.entry("int4", DataType.INTEGER),
            Map.entry("int8", DataType.BIGINT),
            Map.entry("float4", DataType.REAL),
            Map.entry("float8", DataType.DOUBLE),
            Map.entry("numeric", DataType.NUMERIC),
            Map.entry("text", DataType.VARCHAR),
            Map.entry("bytea", DataType.VARBINARY),
            Map.entry("timestamptz", DataType.TIMESTAMP_TZ),
            Map.entry("interval", DataType.INTERVAL));

    static final Map<String, Shape> ALL = read();

    static Shape of(String name) {
        return Objects.requireNonNull(ALL.get(name), name);
    }

    private static Map<String, Shape> read() {
        String text;
        try {
            text = Resources.toString(Resources.getResource(Shape.class, "relations.txt"), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, Shape> shapes = new LinkedHashMap<>();
        // The first paragraph is a comment.
        for (String paragraph : Iterables.skip(Splitter.onPattern("\\R\\R").split(text), 1)) {
            List<String> words =
                    Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(paragraph);
            Map<String, DataType> columns = new LinkedHashMap<>();
            for (String column : words.subList(3, words.size())) {
                int colon = column.indexOf(':');
                columns.put(column.substring(0, colon), type(column.substring(colon + 1)));
            }
            shapes.put(
                    words.get(1),
                    new Shape(
                            words.get(1),
                            Long.parseLong(words.get(2)),
                            words.get(0).equals("view"),
                            columns));
        }
        return shapes;
    }

    private static DataType type(String name) {
        if (name.endsWith("[]")) {
            return new ArrayType(type(name.substring(0, name.length() - "[]".length())));
        }
        DataType plain = TYPES.get(name);
        return plain != null ? plain : CatalogType.named(name).orElseThrow();
    }
}
