package dev.asterism.jdbc.result;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.value.ArrayParameters;
import dev.asterism.jdbc.value.Cells;
import dev.asterism.jdbc.value.ElementColumn;
import dev.asterism.jdbc.value.TypeFacts;
import dev.asterism.text.ArrayText;
import dev.asterism.text.ValueText;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JDBC array. It holds its elements, and so outlives the result or the connection that it came from. */
public final class ValueArray implements Array, ArrayParameters.Exact {
    private final ColumnType type;
    private final String typeName;
    private final List<@Nullable String> texts;
    private final ZoneId zone;
    /** What {@code createArrayOf} was given; null in a result's array. */
    private final @Nullable Object @Nullable [] given;

    private boolean freed;

    private ValueArray(
            ColumnType type,
            String typeName,
            List<@Nullable String> texts,
            ZoneId zone,
            @Nullable Object @Nullable [] given) {
        this.type = type;
        this.typeName = typeName;
        this.texts = texts;
        this.zone = zone;
        this.given = given;
    }

    /** The array that a result has as a text. */
    public static ValueArray read(ColumnType element, String text, ZoneId zone) {
        return new ValueArray(element, TypeFacts.name(element), ArrayText.parse(text), zone, null);
    }

    /** A name that the driver does not know, such as an enum's, is left for the statement to settle. */
    public static ValueArray create(String typeName, @Nullable Object[] elements) throws SQLException {
        if (typeName == null || elements == null) {
            throw SqlErrors.invalidArgument("An array needs the name of a type, and elements");
        }
        SqlType kind = TypeFacts.kindNamed(typeName);
        return new ValueArray(
                new ColumnType(kind == null ? SqlType.VARCHAR : kind, 0, 0),
                typeName,
                ArrayParameters.texts(kind, Arrays.asList(elements)),
                ZoneOffset.UTC,
                elements.clone());
    }

    @Override
    public Object asParameter() throws SQLException {
        return ArrayParameters.of(TypeFacts.kindNamed(getBaseTypeName()), texts);
    }

    @Override
    public String getBaseTypeName() throws SQLException {
        checkOpen();
        return typeName;
    }

    @Override
    public int getBaseType() throws SQLException {
        checkOpen();
        return type.kind().jdbcType();
    }

    @Override
    public Object getArray() throws SQLException {
        return getArray(1, texts.size());
    }

    @Override
    public Object getArray(Map<String, Class<?>> typeMap) throws SQLException {
        return getArray(1, texts.size(), typeMap);
    }

    @Override
    public Object getArray(long index, int count, Map<String, Class<?>> typeMap) throws SQLException {
        refuse(typeMap);
        return getArray(index, count);
    }

    /** An array of the class that {@code getObject} gives for a column of the elements' type. */
    @Override
    public Object getArray(long index, int count) throws SQLException {
        int end = end(index, count);
        if (given != null) {
            return Arrays.copyOfRange(given, (int) index - 1, end);
        }
        List<@Nullable Object> values = new ArrayList<>();
        try (ResultSet rows = getResultSet(index, count)) {
            while (rows.next()) {
                values.add(rows.getObject(2));
            }
        }
        // A NUMERIC that is not finite has no BigDecimal.
        Class<?> usual = TypeFacts.javaClass(type.kind());
        boolean alike = values.stream().allMatch(value -> value == null || usual.isInstance(value));
        return values.toArray((Object[]) java.lang.reflect.Array.newInstance(alike ? usual : Object.class, 0));
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        return getResultSet(1, texts.size());
    }

    @Override
    public ResultSet getResultSet(Map<String, Class<?>> typeMap) throws SQLException {
        return getResultSet(1, texts.size(), typeMap);
    }

    @Override
    public ResultSet getResultSet(long index, int count, Map<String, Class<?>> typeMap) throws SQLException {
        refuse(typeMap);
        return getResultSet(index, count);
    }

    /** The elements of an array that the program made are still text, which the getters convert. */
    @Override
    public ResultSet getResultSet(long index, int count) throws SQLException {
        int end = end(index, count);
        ColumnType shown = given == null ? type : new ColumnType(SqlType.VARCHAR, 0, 0);
        ElementRows rows = new ElementRows(shown, texts.subList((int) index - 1, end), (int) index, zone);
        return new FrameResultSet(rows, rows, true);
    }

    @Override
    public void free() {
        freed = true;
    }

    /** The array as SQL spells it, with zoned timestamps in the session's zone. */
    @Override
    public String toString() {
        if (given != null || type.kind() != SqlType.TIMESTAMP_TZ) {
            return ArrayText.array(texts);
        }
        FrameColumn instants = new ElementColumn(type, texts);
        List<@Nullable String> shown = new ArrayList<>();
        for (int i = 0; i < texts.size(); i++) {
            shown.add(instants.isNull(i) ? null : ValueText.of(Cells.read(type, instants, i), zone));
        }
        return ArrayText.array(shown);
    }

    /** The offset after the elements that are asked for, of which there may be fewer. */
    private int end(long index, int count) throws SQLException {
        checkOpen();
        if (index < 1 || index > texts.size() + 1L || count < 0) {
            throw SqlErrors.invalidArgument(
                    "An array of " + texts.size() + " has no " + count + " elements from index " + index);
        }
        return (int) Math.min(texts.size(), index - 1 + count);
    }

    private void checkOpen() throws SQLException {
        if (freed) {
            throw SqlErrors.invalidArgument("The array was freed");
        }
    }

    private static void refuse(@Nullable Map<String, Class<?>> typeMap) throws SQLException {
        if (typeMap != null && !typeMap.isEmpty()) {
            throw SqlErrors.unsupported("A type map");
        }
    }
}
