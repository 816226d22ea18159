package dev.asterism.compat.generator;

import dev.asterism.compat.oracle.Oracle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generated tables with their rows. Every table has a unique {@code id}; columns of one name have one type. */
record Dataset(List<Table> tables) {
    private static final List<Integer> ROW_COUNTS = List.of(0, 1, 3, 5, 6, 7, 8, 9, 10, 11, 12, 12, 12, 14, 14);
    private static final List<Integer> NULL_PERCENTAGES = List.of(0, 0, 0, 15, 15, 15, 15, 30, 30, 30, 60, 100);
    private static final Column ID = new Column("id", "INTEGER", Kind.INT, List.of());
    /** Equal values with different places. */
    private static final List<String> NUMERICS =
            List.of("1", "1.0", "0", "0.000", "2.5", "2.500", "(-2.5)", "0.05", "3.00", "99.95");

    private static final List<Column> COLUMNS = columns();

    record Column(String name, String sqlType, Kind kind, List<String> literals) {}

    /**
     * @param origin how queries reach the rows: in the table, through a view of it, or in a copy of it
     * @param rows SQL literals
     */
    record Table(String name, Construct origin, boolean keyed, List<Column> columns, List<List<String>> rows) {
        Table withRows(List<List<String>> kept) {
            return new Table(name, origin, keyed, columns, kept);
        }

        Table withoutColumn(int index) {
            return new Table(
                    name,
                    origin,
                    keyed,
                    without(columns, index),
                    rows.stream().map(row -> without(row, index)).toList());
        }

        List<String> statements() {
            String stored = origin == Construct.TABLE ? name : name + "_base";
            List<String> statements = new ArrayList<>();
            statements.add(columns.stream()
                    .map(column ->
                            column.name() + " " + column.sqlType() + (keyed && column.equals(ID) ? " PRIMARY KEY" : ""))
                    .collect(Collectors.joining(", ", "CREATE TABLE " + stored + " (", ")")));
            if (!rows.isEmpty()) {
                statements.add(rows.stream()
                        .map(row -> "(" + String.join(", ", row) + ")")
                        .collect(Collectors.joining(", ", "INSERT INTO " + stored + " VALUES ", "")));
            }
            if (origin != Construct.TABLE) {
                statements.add("CREATE %s %s AS SELECT * FROM %s"
                        .formatted(origin == Construct.VIEW ? "VIEW" : "TABLE", name, stored));
            }
            return statements;
        }
    }

    static Dataset generate(Random random) {
        List<Construct> origins =
                List.of(Construct.TABLE, Construct.TABLE, Construct.TABLE, Construct.VIEW, Construct.CREATE_TABLE_AS);
        return new Dataset(IntStream.range(0, origins.size())
                .mapToObj(i -> table("t" + i, origins.get(i), random))
                .toList());
    }

    List<String> statements() {
        return tables.stream().flatMap(table -> table.statements().stream()).toList();
    }

    /** Only PostgreSQL's NUMERIC keeps the places of each value. A sized decimal holds the same numbers for the others. */
    List<String> statementsFor(Oracle oracle) {
        return statements().stream()
                .map(sql -> oracle == Oracle.POSTGRESQL ? sql : sql.replace(" NUMERIC", " DECIMAL(9, 2)"))
                .map(oracle::inDialect)
                .toList();
    }

    /** Every dataset that lacks one table, column or row of this one. */
    Stream<Dataset> simpler() {
        Stream<Dataset> fewerTables = IntStream.range(0, tables.size()).mapToObj(i -> new Dataset(without(tables, i)));
        return Stream.concat(
                fewerTables,
                tables.stream()
                        .flatMap(table -> Stream.concat(
                                        IntStream.range(0, table.rows().size())
                                                .mapToObj(i -> table.withRows(without(table.rows(), i))),
                                        IntStream.range(1, table.columns().size())
                                                .mapToObj(table::withoutColumn))
                                .map(smaller -> new Dataset(tables.stream()
                                        .map(each -> each.equals(table) ? smaller : each)
                                        .toList()))));
    }

    private static Table table(String name, Construct origin, Random random) {
        List<Column> columns = new ArrayList<>(List.of(ID));
        COLUMNS.stream()
                .filter(column ->
                        random.nextInt(100) < (column.kind() == Kind.INT || column.kind() == Kind.TEXT ? 75 : 40))
                .forEach(columns::add);
        List<Integer> nulls =
                columns.stream().map(column -> pick(NULL_PERCENTAGES, random)).toList();
        List<List<String>> rows = new ArrayList<>();
        for (int id = pick(ROW_COUNTS, random) - 1; id >= 0; id--) {
            List<String> row = new ArrayList<>(List.of(Integer.toString(id)));
            for (int i = 1; i < columns.size(); i++) {
                row.add(
                        random.nextInt(100) < nulls.get(i)
                                ? "NULL"
                                : pick(columns.get(i).literals(), random));
            }
            rows.add(row);
        }
        Collections.shuffle(rows, random);
        return new Table(name, origin, random.nextBoolean(), columns, rows);
    }

    /** One column of each kind, and more where several types share one. */
    private static List<Column> columns() {
        List<String> wide = Kind.WIDE.literals();
        List<Column> columns = new ArrayList<>(List.of(
                new Column("k", "INTEGER", Kind.INT, Kind.INT.literals()),
                new Column("n", "BIGINT", Kind.INT, Kind.INT.literals()),
                new Column("s", "VARCHAR(20)", Kind.TEXT, Kind.TEXT.literals()),
                new Column("i8", "TINYINT", Kind.WIDE, wide.subList(0, 6)),
                new Column("i16", "SMALLINT", Kind.WIDE, wide.subList(0, 8)),
                new Column("i32", "INTEGER", Kind.WIDE, wide.subList(0, 10)),
                new Column("num", "NUMERIC", Kind.DECIMAL, NUMERICS),
                new Column("f32", "REAL", Kind.DOUBLE, Kind.DOUBLE.literals())));
        Kind.COMPARABLE.stream()
                .distinct()
                .map(kind ->
                        new Column("a_" + kind.name().toLowerCase(Locale.ROOT), kind.sqlType(), kind, kind.literals()))
                .forEach(columns::add);
        return columns;
    }

    private static <T> T pick(List<T> options, Random random) {
        return options.get(random.nextInt(options.size()));
    }

    private static <T> List<T> without(List<T> list, int index) {
        List<T> copy = new ArrayList<>(list);
        copy.remove(index);
        return copy;
    }
}
