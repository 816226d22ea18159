package dev.asterism.jdbc.wire;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.GeneratedKeys;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** What the protocol says of a statement besides its text: its preparation, and its kind. */
public final class StatementCodec {
    private static final Map<String, StatementKind> KINDS = Arrays.stream(StatementKind.values())
            .collect(Collectors.toUnmodifiableMap(StatementKind::name, kind -> kind));

    private StatementCodec() {}

    public static Wire.Preparation encode(Preparation preparation) throws SQLException {
        Wire.Preparation.Builder encoded = Wire.Preparation.newBuilder();
        preparation
                .declaredTypes()
                .forEach(
                        (place, type) -> encoded.putDeclaredTypes(place, TypeCodec.encode(new ColumnType(type, 0, 0))));
        if (preparation.keys().wanted()) {
            Wire.Keys.Builder keys =
                    Wire.Keys.newBuilder().addAllNumbers(preparation.keys().numbers());
            for (String name : preparation.keys().names()) {
                keys.addNames(ParameterCodec.requireUnicode(name));
            }
            encoded.setKeys(keys);
        }
        return encoded.build();
    }

    /** With {@code wantsKeys}, a preparation that says nothing of keys asks for all columns. */
    public static Preparation decode(String sql, Wire.Preparation preparation, boolean wantsKeys) throws SQLException {
        Map<Integer, SqlType> types = new HashMap<>();
        for (Map.Entry<Integer, Wire.Type> declared :
                preparation.getDeclaredTypesMap().entrySet()) {
            Wire.Kind kind = declared.getValue().getKind();
            if (kind == Wire.Kind.NULL || kind == Wire.Kind.UNRECOGNIZED) {
                throw SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "A parameter is declared to be of no known type");
            }
            types.put(declared.getKey(), TypeCodec.decode(declared.getValue()).kind());
        }
        Wire.Keys keys = preparation.getKeys();
        return new Preparation(
                sql,
                types,
                new GeneratedKeys(wantsKeys || preparation.hasKeys(), keys.getNamesList(), keys.getNumbersList()));
    }

    public static StatementKind kind(Wire.Reply reply) {
        return KINDS.getOrDefault(reply.getStatementKind(), StatementKind.UNKNOWN);
    }
}
