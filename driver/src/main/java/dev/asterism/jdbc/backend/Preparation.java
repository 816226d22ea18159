package dev.asterism.jdbc.backend;

import java.util.Map;

/**
 * One statement, and what its client says of it besides the text.
 *
 * @param declaredTypes the types of some {@code ?}, by their places from 0. A declared parameter has its type whatever
 *     its value's class is. Any other has the type of its value.
 */
public record Preparation(String sql, Map<Integer, SqlType> declaredTypes, GeneratedKeys keys) {
    public static Preparation of(String sql) {
        return of(sql, GeneratedKeys.NONE);
    }

    public static Preparation of(String sql, GeneratedKeys keys) {
        return new Preparation(sql, Map.of(), keys);
    }
}
