package dev.asterism.engine.client;

import dev.asterism.engine.oid.Oids;
import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.type.TypeReference;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The types that a client declared for some of a statement's parameters, by their places from 0. */
public record DeclaredTypes(Map<Integer, ColumnType> types) {
    public static DeclaredTypes of(Preparation preparation) {
        Map<Integer, ColumnType> types = new HashMap<>();
        preparation.declaredTypes().forEach((place, kind) -> types.put(place, new ColumnType(kind, 0, 0)));
        return new DeclaredTypes(types);
    }

    /** Declares the first parameters, so that a statement has one plan and the same columns whatever their values are. */
    public static DeclaredTypes fixing(List<DataType> types) {
        Map<Integer, ColumnType> declared = new HashMap<>();
        for (DataType type : types) {
            boolean named = ArrayType.elementOf(type) instanceof TypeReference;
            declared.put(
                    declared.size(),
                    OidTypes.of(Oids.of(named ? DataType.VARCHAR : type))
                            .orElse(new ColumnType(SqlType.VARCHAR, 0, 0)));
        }
        return new DeclaredTypes(declared);
    }

    /** Stands for values that are not known yet. */
    public List<TypedValue> unknown(int count, ZoneId zone) {
        return apply(Collections.nCopies(count, new TypedValue(DataType.NULL, null)), zone);
    }

    /** Gives each declared parameter its type. A value of another type is read from its text, as a quoted literal is. */
    public List<TypedValue> apply(List<TypedValue> values, ZoneId zone) {
        if (types.isEmpty()) {
            return values;
        }
        List<TypedValue> converted = new ArrayList<>(values);
        types.forEach((place, type) -> {
            if (place < 0 || place >= values.size()) {
                throw new AsterismException(
                        SqlState.PARAMETER_COUNT_MISMATCH,
                        "a type is declared for parameter %d, and the statement has %d"
                                .formatted(place + 1L, values.size()));
            }
            converted.set(place, convert(values.get(place), dataType(type), zone));
        });
        return converted;
    }

    /** The types to tell a client: the planner's, but as declared where they were. */
    public List<ColumnType> describe(List<DataType> planned) {
        List<ColumnType> described =
                new ArrayList<>(planned.stream().map(ClientTypes::of).toList());
        types.forEach((place, type) ->
                described.set(place, new ColumnType(type.kind(), dataType(type).precision(), 0, type.element())));
        return described;
    }

    private static TypedValue convert(TypedValue given, DataType type, ZoneId zone) {
        Object value = given.value();
        if (value == null) {
            return new TypedValue(type, null);
        }
        if (given.type().kind() == type.kind()
                || (given.type().kind() == TypeKind.NUMERIC && type.kind() == TypeKind.DECIMAL)) {
            return given;
        }
        String text = ValueFormatter.of(given.type(), zone).format(value);
        // A declaration has no scale, so a decimal keeps the digits of its value.
        return type.kind() == TypeKind.DECIMAL
                ? Parameters.of(decimal(text))
                : new TypedValue(type, ValueParser.of(type, zone).parse(text));
    }

    private static BigDecimal decimal(String text) {
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw new AsterismException(
                    SqlState.INVALID_TEXT_REPRESENTATION, ValueParser.quote(text) + " is not a valid DECIMAL", e);
        }
    }

    private static DataType dataType(ColumnType type) {
        ColumnType element = type.element();
        return element == null ? dataType(type.kind()) : new ArrayType(dataType(element.kind()));
    }

    static DataType dataType(SqlType type) {
        return switch (type) {
            case BOOLEAN -> DataType.BOOLEAN;
            case TINYINT -> DataType.TINYINT;
            case SMALLINT -> DataType.SMALLINT;
            case INTEGER -> DataType.INTEGER;
            case BIGINT -> DataType.BIGINT;
            case REAL -> DataType.REAL;
            case DOUBLE -> DataType.DOUBLE;
            case VARBINARY -> DataType.VARBINARY;
            case DATE -> DataType.DATE;
            case TIME -> DataType.TIME;
            case TIMESTAMP -> DataType.TIMESTAMP;
            case TIMESTAMP_TZ -> DataType.TIMESTAMP_TZ;
            case UUID -> DataType.UUID;
            case INTERVAL -> DataType.INTERVAL;
            case DECIMAL -> DataType.decimal(DataType.MAX_PRECISION, 0);
            case NUMERIC -> DataType.NUMERIC;
            case JSON -> DataType.JSON;
            case JSONB -> DataType.JSONB;
            case ARRAY -> ArrayType.OF_TEXT;
            case CHAR, VARCHAR, ENUM -> DataType.VARCHAR;
        };
    }
}
