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
import java.util.Map;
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
        generate(scale, folder, Map.of());
    }

    /** Writes only so many rows of the tables that {@code firstRows} names. */
    public void generate(double scale, Path folder, Map<String, Long> firstRows) throws IOException {
        Session session = Session.getDefaultSession().withScale(scale);
        for (Table table : storedTables().filter(table -> !table.isChild()).toList()) {
            long count =
                    firstRows.getOrDefault(table.getName(), session.getScaling().getRowCount(table));
            // A table of returns is generated with its table of sales.
            try (TableFile rows = open(table, folder);
                    TableFile returns = table.hasChild() ? open(table.getChild(), folder) : null) {
                for (List<List<String>> rowAndReturn : Results.constructResults(table, 1, count, session)) {
                    rows.write(rowAndReturn.get(0));
                    if (returns != null && rowAndReturn.size() > 1) {
                        returns.write(rowAndReturn.get(1));
                    }
                }
            }
        }
    }

    private static TableFile open(Table table, Path folder) throws IOException {
        List<String> names =
                Arrays.stream(table.getColumns()).map(Column::getName).toList();
        return new TableFile(describe(table).file(folder), names);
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
