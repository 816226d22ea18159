package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MetaDataTest extends OnBothUrls {
    private DatabaseMetaData meta;

    @BeforeEach
    void createTables() throws SQLException {
        run(
                connection,
                "CREATE TABLE Part (maker INT, code INT, name VARCHAR(20) NOT NULL UNIQUE, PRIMARY KEY (maker, code))",
                "CREATE TABLE sale_line (id BIGINT PRIMARY KEY, c INT, m INT, price DECIMAL(9,2) DEFAULT 1.5, sold TIMESTAMP, CONSTRAINT of_part FOREIGN KEY (c, m) REFERENCES part (code, maker))",
                "CREATE VIEW saleXline AS SELECT id FROM sale_line",
                "COMMENT ON TABLE part IS 'things'");
        meta = connection.getMetaData();
    }

    @Test
    void tablesAreListedByTypeAndPattern() throws SQLException {
        assertThat(rows(meta.getTables("asterism", "public", "%", null), "TABLE_NAME", "TABLE_TYPE", "REMARKS"))
                .containsExactly("Part|TABLE|things", "sale_line|TABLE|null", "saleXline|VIEW|null");
        assertThat(rows(meta.getTables(null, null, "SALE_LINE", null))).hasSize(2);
        assertThat(rows(meta.getTables(null, null, "sale\\_line", null))).hasSize(1);
        assertThat(rows(meta.getTables(null, null, null, new String[] {"VIEW"}), "TABLE_NAME"))
                .containsExactly("saleXline");
        assertThat(rows(meta.getTables("other", null, null, null))).isEmpty();
        assertThat(rows(meta.getTables(null, null, "' OR ''='", null))).isEmpty();
        assertThat(rows(meta.getTableTypes())).containsAll(rows(meta.getTables(null, null, null, null), "TABLE_TYPE"));
    }

    @Test
    void materializedViewsHaveTheirOwnType() throws SQLException {
        run(connection, "CREATE MATERIALIZED VIEW totals AS SELECT m, sum(price) AS total FROM sale_line GROUP BY m");
        assertThat(rows(meta.getTableTypes())).contains("MATERIALIZED VIEW").isSorted();
        assertThat(rows(meta.getTables(null, null, null, new String[] {"MATERIALIZED VIEW"}), "TABLE_NAME"))
                .containsExactly("totals");
        assertThat(rows(meta.getColumns(null, null, "totals", null), "COLUMN_NAME"))
                .containsExactly("m", "total");
    }

    @Test
    void functionsInSqlAreListedInTheirSchema() throws SQLException {
        run(connection, "CREATE FUNCTION sqrt2() RETURNS DOUBLE RETURN sqrt(2)");
        assertThat(rows(meta.getFunctions(null, "public", null), "FUNCTION_SCHEM", "FUNCTION_NAME"))
                .containsExactly("public|sqrt2");
        assertThat(rows(meta.getFunctions(null, "", "sqrt%"), "FUNCTION_NAME")).containsExactly("sqrt");
        assertThat(rows(meta.getFunctions(null, "%", "sqrt%"), "FUNCTION_NAME"))
                .containsExactlyInAnyOrder("sqrt", "sqrt2");
    }

    @Test
    void columnsHaveTheirTypesAndDefaults() throws SQLException {
        assertThat(rows(
                        meta.getColumns(null, null, "sale\\_line", null),
                        "COLUMN_NAME",
                        "DATA_TYPE",
                        "TYPE_NAME",
                        "COLUMN_SIZE",
                        "DECIMAL_DIGITS",
                        "IS_NULLABLE",
                        "COLUMN_DEF"))
                .containsExactly(
                        "id|-5|BIGINT|19|0|NO|null",
                        "c|4|INTEGER|10|0|YES|null",
                        "m|4|INTEGER|10|0|YES|null",
                        "price|3|DECIMAL|9|2|YES|1.5",
                        "sold|93|TIMESTAMP|26|6|YES|null");
    }

    @Test
    void everyListedTypeMakesAColumnOfThatType() throws SQLException {
        List<String> types = rows(meta.getTypeInfo(), "TYPE_NAME", "DATA_TYPE");
        String columns = IntStream.range(0, types.size())
                .mapToObj(index -> "c" + index + " "
                        + types.get(index).replaceFirst("\\|.*", "").replace("DECIMAL", "DECIMAL(38, 2)"))
                .collect(Collectors.joining(", "));
        run(connection, "CREATE TABLE all_types (" + columns + ")");
        assertThat(rows(meta.getColumns(null, null, "all_types", "%"), "TYPE_NAME", "DATA_TYPE"))
                .hasSize(20)
                .isEqualTo(types);
    }

    @Test
    void keysAreListedFromBothEnds() throws SQLException {
        assertThat(rows(meta.getPrimaryKeys(null, "public", "part"), "COLUMN_NAME", "KEY_SEQ"))
                .containsExactly("code|2", "maker|1");
        for (ResultSet keys : List.of(
                meta.getImportedKeys(null, null, "sale_line"),
                meta.getExportedKeys(null, null, "part"),
                meta.getCrossReference(null, null, "part", null, null, "sale_line"))) {
            assertThat(rows(keys, "PKTABLE_NAME", "PKCOLUMN_NAME", "FKCOLUMN_NAME", "FK_NAME"))
                    .containsExactlyInAnyOrder("Part|code|c|of_part", "Part|maker|m|of_part");
        }
        assertThat(rows(meta.getImportedKeys(null, null, "part"))).isEmpty();
        assertThat(rows(meta.getIndexInfo(null, null, "part", true, true), "COLUMN_NAME"))
                .containsExactlyInAnyOrder("maker", "code", "name");
        assertThat(rows(meta.getBestRowIdentifier(null, null, "sale_line", 0, false), "COLUMN_NAME", "TYPE_NAME"))
                .containsExactly("id|BIGINT");
    }

    @Test
    void theSchemaCanBeChanged() throws SQLException {
        run(connection, "CREATE SCHEMA \"it's odd\"");
        assertThat(connection.getSchema()).isEqualTo("public");
        connection.setSchema("it's odd");
        run(connection, "CREATE TABLE t (a INT)");
        assertThat(connection.getSchema()).isEqualTo("it's odd");
        assertThat(rows(meta.getTables(null, null, "t", null), "TABLE_SCHEM")).containsExactly("it's odd");
        assertThat(rows(meta.getSchemas(), "TABLE_SCHEM")).containsExactly("information_schema", "it's odd", "public");
    }

    @Test
    void aStatementIsDescribedBeforeItRuns() throws SQLException {
        PreparedStatement select = connection.prepareStatement("SELECT name AS n, code + 1 FROM part WHERE maker = ?");
        ResultSetMetaData columns = select.getMetaData();
        assertThat(List.of(
                        columns.getColumnLabel(1),
                        columns.getTableName(1),
                        columns.getSchemaName(1),
                        columns.getTableName(2)))
                .containsExactly("n", "Part", "public", "");
        assertThat(columns.getPrecision(1)).isEqualTo(20);
        assertThat(columns.isNullable(1)).isEqualTo(ResultSetMetaData.columnNoNulls);
        assertThat(select.getParameterMetaData().getParameterType(1)).isEqualTo(Types.INTEGER);
        PreparedStatement insert = connection.prepareStatement("INSERT INTO part VALUES (1, 2, ?)");
        assertThat(insert.getMetaData()).isNull();
        assertThat(insert.getParameterMetaData().getParameterTypeName(1)).isEqualTo("VARCHAR");
    }

    @Test
    void everyListedFunctionCanBeCalledAsAnEscape() throws SQLException {
        Map<String, String> arguments = new HashMap<>();
        Map.ofEntries(
                        Map.entry(
                                "ABS ACOS ASIN ATAN CEILING COS COT DEGREES EXP FLOOR LOG LOG10 RADIANS SIGN SIN SQRT TAN SPACE",
                                "1"),
                        Map.entry("CHAR", "65"),
                        Map.entry("ATAN2 MOD POWER ROUND TRUNCATE IFNULL", "2, 1"),
                        Map.entry(
                                "ASCII CHAR_LENGTH CHARACTER_LENGTH LCASE LENGTH LTRIM OCTET_LENGTH RTRIM SOUNDEX UCASE",
                                "'a'"),
                        Map.entry("CONCAT DIFFERENCE LOCATE", "'a', 'b'"),
                        Map.entry("LEFT REPEAT RIGHT", "'a', 1"),
                        Map.entry("INSERT", "'abc', 1, 1, 'x'"),
                        Map.entry("POSITION", "'a' IN 'b'"),
                        Map.entry("REPLACE", "'a', 'b', 'c'"),
                        Map.entry("SUBSTRING", "'abc', 1, 1"),
                        Map.entry(
                                "DAYNAME DAYOFMONTH DAYOFWEEK DAYOFYEAR HOUR MINUTE MONTH MONTHNAME QUARTER SECOND WEEK YEAR",
                                "LOCALTIMESTAMP"),
                        Map.entry("EXTRACT", "YEAR FROM LOCALTIMESTAMP"),
                        Map.entry("TIMESTAMPADD", "SQL_TSI_DAY, 1, LOCALTIMESTAMP"),
                        Map.entry("TIMESTAMPDIFF", "SQL_TSI_DAY, LOCALTIMESTAMP, LOCALTIMESTAMP"))
                .forEach((names, given) -> Arrays.stream(names.split(" ")).forEach(name -> arguments.put(name, given)));
        String calls = Stream.of(
                        meta.getNumericFunctions(),
                        meta.getStringFunctions(),
                        meta.getSystemFunctions(),
                        meta.getTimeDateFunctions())
                .flatMap(list -> Arrays.stream(list.split(",")))
                .map(name -> "{fn " + name + "(" + arguments.getOrDefault(name, "") + ")}")
                .collect(Collectors.joining(",\n"));
        assertThat(value(connection, "SELECT " + calls)).doesNotContain("null");
    }

    @Test
    void everyPromisedConversionIsAccepted() throws SQLException {
        List<String> calls = new ArrayList<>();
        for (JDBCType from : JDBCType.values()) {
            for (JDBCType to : JDBCType.values()) {
                if (meta.supportsConvert(from.getVendorTypeNumber(), to.getVendorTypeNumber())) {
                    calls.add("{fn CONVERT(CAST(NULL AS " + from + "), SQL_" + to + ")}");
                }
            }
        }
        assertThat(connection
                        .prepareStatement("SELECT " + String.join(",\n", calls))
                        .getMetaData()
                        .getColumnCount())
                .isGreaterThan(100);
    }

    @Test
    void everyMethodAnswers() throws ReflectiveOperationException, SQLException {
        for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
            Object[] arguments = Arrays.stream(method.getParameterTypes())
                    .map(type -> type == int.class ? (Object) 0 : type == boolean.class ? (Object) false : null)
                    .toArray();
            Object answer = method.invoke(meta, arguments);
            assertThat(answer).as(method.getName()).isNotNull();
            if (answer instanceof ResultSet listing) {
                assertThat(listing.getMetaData().getColumnCount()).isPositive();
                rows(listing);
            }
        }
        assertThat(meta.getDatabaseProductVersion())
                .startsWith(meta.getDatabaseMajorVersion() + "." + meta.getDatabaseMinorVersion());
    }

    @Test
    void aForeignKeyToAUniqueIndexIsListed() throws SQLException {
        run(
                connection,
                "CREATE TABLE seat (line INT, place INT)",
                "CREATE UNIQUE INDEX by_place ON seat (place, line)",
                "CREATE TABLE booking (l INT, p INT, FOREIGN KEY (l, p) REFERENCES seat (line, place))");
        assertThat(rows(meta.getImportedKeys(null, null, "booking"), "PKCOLUMN_NAME", "FKCOLUMN_NAME", "PK_NAME"))
                .containsExactly("line|l|by_place", "place|p|by_place");
    }
}
