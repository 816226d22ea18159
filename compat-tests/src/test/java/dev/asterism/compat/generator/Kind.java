package dev.asterism.compat.generator;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the generator knows of a value. Several kinds may share an SQL type: those with small values take part in
 * arithmetic, which then cannot overflow or round, and those with extreme values are mostly moved and compared.
 */
enum Kind {
    INT("INTEGER", "%s", "1", "0", "2", "3", "-1", "4", "5", "-7", "20"),
    BOOL("BOOLEAN", "%s", "TRUE", "FALSE"),
    TEXT(
            "VARCHAR",
            "'%s'",
            "a",
            "",
            "b",
            "abc",
            "A",
            "a ",
            " b c",
            "ab%",
            "é",
            "東京",
            "12",
            "it''s",
            "abcabcabcabcabcabc"),
    WIDE(
            "BIGINT",
            "CAST('%s' AS BIGINT)",
            "1",
            "0",
            "2",
            "-1",
            "127",
            "-128",
            "32767",
            "-32768",
            "2147483647",
            "-2147483648",
            "4294967296",
            "9223372036854775807",
            "-9223372036854775808"),
    DECIMAL("DECIMAL(9, 2)", "%s", "1.00", "0.00", "0.05", "2.50", "-2.50", "-0.01", "3.00", "99.95", "1234.56"),
    HUGE(
            "DECIMAL(38, 2)",
            "CAST('%s' AS DECIMAL(38, 2))",
            "1",
            "0",
            "-2.5",
            "92233720368547758.08",
            "-184467440737095516.16",
            "9999999999999999999999999999.99",
            "-9999999999999999999999999999.99"),
    /** Binary fractions, whose sums are exact in any order. */
    DOUBLE("DOUBLE PRECISION", "CAST(%s AS DOUBLE PRECISION)", "1", "0", "0.25", "-1.5", "2", "2.5", "100.75"),
    FLOAT(
            "DOUBLE PRECISION",
            "CAST('%s' AS DOUBLE PRECISION)",
            "1",
            "0",
            "-0.0",
            "0.1",
            "1e308",
            "-1e-300",
            "NaN",
            "Infinity",
            "-Infinity"),
    CHAR("CHAR(3)", "CAST('%s' AS CHAR(3))", "abc", "abd", "ABC", "zzz"),
    DATE(
            "DATE",
            "DATE '%s'",
            "2024-01-31",
            "2024-02-29",
            "2023-12-31",
            "2021-01-03",
            "1970-01-01",
            "1969-12-31",
            "1900-03-01",
            "2100-12-31"),
    TIME("TIME", "TIME '%s'", "12:00:00", "00:00:00", "23:59:59.999999", "08:30:15.5"),
    TIMESTAMP(
            "TIMESTAMP",
            "TIMESTAMP '%s'",
            "2024-01-31 00:00:00",
            "2024-02-29 12:30:45.123456",
            "2023-12-31 23:59:59.999999",
            "1969-12-31 23:59:59.5",
            "1970-01-01 00:00:00",
            "2100-03-01 06:00:00"),
    ZONED(
            "TIMESTAMP WITH TIME ZONE",
            "TIMESTAMP WITH TIME ZONE '%s'",
            "2024-11-03 05:30:00+00:00",
            "2024-11-03 06:30:00+00:00",
            "2024-03-10 06:59:59.999999+00:00",
            "1970-01-01 00:00:00+00:00"),
    BINARY("BYTEA", "CAST('%s' AS BYTEA)", "a", "", "ab", "b", "~~"),
    UUID(
            "UUID",
            "CAST('%s' AS UUID)",
            "00000000-0000-0000-0000-000000000001",
            "7fffffff-ffff-ffff-8000-000000000000",
            "80000000-0000-0000-7fff-ffffffffffff",
            "ffffffff-ffff-ffff-ffff-ffffffffffff"),
    INTS(
            "INTEGER[]",
            "CAST('%s' AS INTEGER[])",
            "{1}",
            "{}",
            "{1,2}",
            "{2,1,2}",
            "{NULL}",
            "{1,NULL,3}",
            "{-7,0,4,5,20}"),
    TEXTS("VARCHAR[]", "CAST('%s' AS VARCHAR[])", "{a}", "{}", "{\"\",b}", "{a,NULL}", "{\"a \",abc,é}", "{ab%,_}"),
    /** Only ever an operand, since tables hold no intervals. */
    INTERVAL(
            "INTERVAL",
            "INTERVAL '%s'",
            "1 day",
            "0 seconds",
            "24 hours",
            "1 month",
            "-1 month 3 days",
            "90 minutes",
            "1.5 seconds"),
    /** Rounded in ways that differ between engines, so only ever an output: never compared, sorted or grouped. */
    INEXACT("DOUBLE PRECISION", "CAST(%s AS DOUBLE PRECISION)", "0.1");

    /** The kinds that may be compared, with the common ones repeated. */
    static final List<Kind> COMPARABLE = Stream.concat(
                    Stream.of(INT, INT, INT, INT, INT, INT, TEXT, TEXT, TEXT, DECIMAL, DATE),
                    Arrays.stream(values()).filter(kind -> kind != INEXACT && !kind.isArray() && kind != INTERVAL))
            .toList();

    private final String sqlType;
    private final String literalFormat;
    private final String values;

    Kind(String sqlType, String literalFormat, String... values) {
        this.sqlType = sqlType;
        this.literalFormat = literalFormat;
        this.values = String.join("\n", values);
    }

    /** Only PostgreSQL has arrays with the same meaning and text. */
    boolean isArray() {
        return this == INTS || this == TEXTS;
    }

    String sqlType() {
        return sqlType;
    }

    /** Simplest first. Negative numbers are in parentheses, so that any operator may stand beside them. */
    List<String> literals() {
        return values.lines()
                .map(literalFormat::formatted)
                .map(literal -> literal.startsWith("-") ? "(" + literal + ")" : literal)
                .toList();
    }

    String nullLiteral() {
        return "CAST(NULL AS " + sqlType + ")";
    }
}
