package dev.asterism.calcite;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A query that grows from the leaves of a tree to its root. It stays one flat {@code SELECT} while it can, and otherwise
 * becomes a subquery of the next.
 *
 * @param stage the last clause that was filled
 * @param tail the clauses that follow {@code WHERE}
 */
record Select(Stage stage, List<Sql> columns, Sql from, List<Sql> conditions, Sql tail) {
    enum Stage {
        /** One table. */
        TABLE,
        /** Joins, conditions and a choice of columns. */
        FILTERED,
        /** Some column is an expression, which a further clause would repeat. */
        COMPUTED,
        /** Grouped, sorted or limited. */
        FINISHED
    }

    /** Names the tables and subqueries of one statement. */
    static final class Aliases {
        private int count;

        String next() {
            return "t" + ++count;
        }
    }

    static Select from(Sql table, List<Sql> columns) {
        return new Select(Stage.TABLE, columns, table, List.of(), Sql.of(""));
    }

    /** Rows with no alias yet, whose columns are called {@code c0}, {@code c1} and so on. */
    static Select over(Sql query, int width, Aliases aliases) {
        String alias = aliases.next();
        List<Sql> columns = IntStream.range(0, width)
                .mapToObj(i -> Sql.of(alias + ".c" + i))
                .toList();
        String names =
                IntStream.range(0, Math.max(1, width)).mapToObj(i -> "c" + i).collect(Collectors.joining(", "));
        return from(Sql.of("(%s) AS " + alias + " (" + names + ")", query), columns);
    }

    /** The same rows at a stage no later than the given one, as a subquery if need be. */
    Select atMost(Stage latest, Aliases aliases) {
        return stage.compareTo(latest) <= 0 ? this : over(sql(), columns.size(), aliases);
    }

    Select where(Sql condition) {
        return new Select(Stage.FILTERED, columns, from, concat(conditions, List.of(condition)), tail);
    }

    Select selecting(Stage reached, List<Sql> outputs) {
        return new Select(reached, outputs, from, conditions, tail);
    }

    Select finish(List<Sql> outputs, Sql clauses) {
        return new Select(Stage.FINISHED, outputs, from, conditions, clauses);
    }

    /** The conditions of both sides apply after the join, so a side that is padded with NULLs must have none. */
    Select join(String kind, Select right, Sql condition) {
        Sql other = right.stage == Stage.TABLE ? right.from : Sql.of("(%s)", right.from);
        return new Select(
                Stage.FILTERED,
                concat(columns, right.columns),
                Sql.of("%s " + kind + " JOIN %s ON %s", from, other, condition),
                concat(conditions, right.conditions),
                tail);
    }

    Sql sql() {
        Sql outputs = columns.isEmpty() ? Sql.of("1") : Sql.join(", ", columns);
        Sql where = conditions.isEmpty() ? Sql.of("") : Sql.of(" WHERE %s", Sql.join(" AND ", conditions));
        return Sql.of("SELECT %s FROM %s%s%s", outputs, from, where, tail);
    }

    static List<Sql> concat(List<Sql> first, List<Sql> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
