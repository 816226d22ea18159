package dev.asterism.compat.lookup;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Types of key, each with a small supply of values, so that keys meet often. */
enum KeyType {
    INTEGER("INTEGER"),
    SPARSE("BIGINT"),
    DECIMAL("DECIMAL(10, 2)"),
    WIDE("DECIMAL(30, 3)"),
    TEXT("VARCHAR(100)"),
    DOUBLE("DOUBLE PRECISION"),
    DATE("DATE"),
    UUID("UUID");

    private final String sql;

    KeyType(String sql) {
        this.sql = sql;
    }

    String sql() {
        return sql;
    }

    Object value(int n) {
        return switch (this) {
            case INTEGER -> n - 5;
            case SPARSE ->
                Long.valueOf(
                        n == 0
                                ? Long.MAX_VALUE
                                : n == 1 ? Long.MIN_VALUE + 1 : n % 2 == 0 ? n - 5 : n * 1_000_000_007L);
            case DECIMAL -> BigDecimal.valueOf(50L * n - 300, 2);
            case WIDE -> n % 7 == 0 ? new BigDecimal(n + "e22").setScale(3) : BigDecimal.valueOf(250L * n - 2000, 3);
            case TEXT -> n == 0 ? "" : n % 3 == 0 ? "x".repeat(70) + n : "é" + n;
            case DOUBLE -> (n - 5) / 4.0;
            case DATE -> LocalDate.of(1969, 12, 20).plusDays(n);
            case UUID -> new java.util.UUID(n * 0x9E37_79B9_7F4A_7C15L, n);
        };
    }

    /** This type, or for a number often another that compares with it. */
    KeyType comparable(Random random) {
        List<KeyType> exact = List.of(INTEGER, SPARSE, DECIMAL, WIDE);
        return exact.contains(this) && random.nextBoolean() ? exact.get(random.nextInt(exact.size())) : this;
    }

    static String literal(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        } else if (value instanceof LocalDate) {
            return "DATE '" + value + "'";
        } else if (value instanceof java.util.UUID) {
            return "CAST('" + value + "' AS UUID)";
        }
        return value instanceof String ? "'" + value + "'" : String.valueOf(value);
    }
}
