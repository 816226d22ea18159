package dev.asterism.benchmarks.suite;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchColumnType;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** TPC-H, with the specification's validation parameters. */
public final class Tpch implements Suite {

    @Override
    public List<SuiteTable> tables() {
        return TpchTable.getTables().stream().map(Tpch::describe).toList();
    }

    @Override
    public void generate(double scale, Path folder) throws IOException {
        for (TpchTable<?> table : TpchTable.getTables()) {
            write(table, scale, describe(table).file(folder));
        }
    }

    @Override
    public List<Query> queries() {
        return IntStream.rangeClosed(1, 22)
                .mapToObj(number -> Query.read("tpch", "q" + number))
                .toList();
    }

    @Override
    public Map<String, List<String>> spareLiterals() {
        return Map.of(
                "%green%", List.of("%blue%", "%ivory%", "%peach%", "%olive%"),
                "%special%requests%", List.of("%pending%deposits%", "%unusual%accounts%", "%express%packages%"),
                "'13', '31'", List.of("'14', '32'", "'15', '33'", "'16', '34'"));
    }

    private static SuiteTable describe(TpchTable<?> table) {
        String columns = table.getColumns().stream()
                .map(column -> column.getColumnName() + " " + sqlType(column.getType()) + " NOT NULL")
                .collect(Collectors.joining(", "));
        return new SuiteTable(table.getTableName(), columns, "");
    }

    private static String sqlType(TpchColumnType type) {
        return switch (type.getBase()) {
            case INTEGER -> "INTEGER";
            case IDENTIFIER -> "BIGINT";
            case DATE -> "DATE";
            case DOUBLE -> "DECIMAL(15, 2)";
            case VARCHAR -> "VARCHAR";
        };
    }

    private static <E extends TpchEntity> void write(TpchTable<E> table, double scale, Path file) throws IOException {
        List<TpchColumn<E>> columns = table.getColumns();
        try (TableFile out = new TableFile(
                file, columns.stream().map(TpchColumn::getColumnName).toList())) {
            for (E row : table.createGenerator(scale, 1, 1)) {
                out.write(columns.stream().map(column -> field(column, row)).toList());
            }
        }
    }

    private static <E extends TpchEntity> String field(TpchColumn<E> column, E row) {
        return switch (column.getType().getBase()) {
            case INTEGER -> Integer.toString(column.getInteger(row));
            case IDENTIFIER -> Long.toString(column.getIdentifier(row));
            case DATE -> LocalDate.ofEpochDay(column.getDate(row)).toString();
            case DOUBLE ->
                BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2).toPlainString();
            case VARCHAR -> column.getString(row);
        };
    }
}
