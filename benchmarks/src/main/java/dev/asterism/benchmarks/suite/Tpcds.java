package dev.asterism.benchmarks.suite;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** TPC-DS. Four of its 99 queries have two parts, which makes 103 texts. */
public final class Tpcds implements Suite {
    private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);

    @Override
    public List<SuiteTable> tables() {
        return storedTables().map(Tpcds::describe).toList();
    }

    @Override
    public void generate(double scale, Path folder) throws IOException {
        for (Table table : storedTables().toList()) {
            Session session = Session.getDefaultSession().withScale(scale).withTable(table);
            List<String> names =
                    Arrays.stream(table.getColumns()).map(Column::getName).toList();
            try (TableFile out = new TableFile(describe(table).file(folder), names)) {
                for (List<List<String>> rowAndChildren : Results.constructResults(table, session)) {
                    if (!rowAndChildren.isEmpty()) {
                        out.write(rowAndChildren.get(0));
                    }
                }
            }
        }
    }

    @Override
    public List<Query> queries() {
        return IntStream.rangeClosed(1, 99)
                .boxed()
                .flatMap(number -> (IN_TWO_PARTS.contains(number) ? Stream.of("a", "b") : Stream.of(""))
                        .map(part -> Query.read("tpcds", "q" + number + part)))
                .map(query -> new Query(query.name(), standardSql(query.sql())))
                .toList();
    }

    /**
     * The texts are in Spark's dialect, which has its own quotes and intervals, an older name for one column, and does
     * not reserve {@code at}.
     */
    private static String standardSql(String spark) {
        return spark.replace('`', '"')
                .replaceAll("(?i)interval (\\d+) days?", "INTERVAL '$1' DAY")
                .replaceAll("\\bc_last_review_date\\b", "c_last_review_date_sk")
                .replace(") at,", ") \"at\",");
    }

    private static Stream<Table> storedTables() {
        return Table.getBaseTables().stream().filter(table -> table != Table.DBGEN_VERSION);
    }

    private static SuiteTable describe(Table table) {
        String columns = Arrays.stream(table.getColumns())
                .map(column -> column.getName() + " " + sqlType(column.getType()))
                .collect(Collectors.joining(", "));
        return new SuiteTable(table.getName(), columns, "");
    }

    /** CHAR becomes VARCHAR, since DuckDB does not pad. */
    private static String sqlType(ColumnType type) {
        return switch (type.getBase()) {
            case INTEGER -> "INTEGER";
            case IDENTIFIER -> "BIGINT";
            case DATE -> "DATE";
            case TIME -> "TIME";
            case DECIMAL ->
                "DECIMAL(%d, %d)"
                        .formatted(
                                type.getPrecision().orElseThrow(),
                                type.getScale().orElseThrow());
            case CHAR, VARCHAR -> "VARCHAR";
        };
    }
}
