package dev.asterism.compat.generator;

import dev.asterism.compat.generator.Scope.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes {@code FROM} clauses. */
final class FromWriter {
    /**
     * Rows that a query reads.
     *
     * @param identity columns that tell all rows apart; empty when none are known to
     * @param conditions join conditions that belong in {@code WHERE}
     */
    record From(String sql, List<Term> columns, List<Term> identity, List<String> conditions) {}

    /** A common table expression, whose columns are c0, c1 and so on. */
    record Named(String name, List<Kind> kinds) {}

    private final Draft draft;
    private final List<Named> named = new ArrayList<>();

    FromWriter(Draft draft) {
        this.draft = draft;
    }

    /** Writes something that may read a common table expression. */
    String within(Named table, Supplier<String> body) {
        named.add(table);
        String sql = body.get();
        named.remove(table);
        return sql;
    }

    From write(Scope scope) {
        return draft.choices.part(() -> {
            From first = source(scope);
            if (draft.choices.percent(6) && !first.identity().isEmpty()) {
                return joinByName(first);
            }
            if (draft.hasRoom() && draft.maybe(12, Construct.STAR)) {
                return star(first, scope);
            }
            From from = first;
            for (int joins = 0; joins < 3 && draft.choices.percent(45) && draft.hasRoom(); joins++) {
                From left = from;
                from = draft.choices.part(() -> join(left, scope));
            }
            return from;
        });
    }

    From table(Dataset.Table table) {
        draft.use(table.origin());
        if (table.rows().isEmpty()) {
            draft.use(Construct.EMPTY_TABLE);
        }
        String alias = draft.newName();
        List<Term> columns = table.columns().stream()
                .map(column -> new Term(alias + "." + column.name(), column.kind()))
                .toList();
        // Only a sample of all rows or none is the same in two engines.
        String sample = table.origin() != Construct.VIEW && draft.maybe(3, Construct.TABLESAMPLE)
                ? draft.choices.pick(
                        " TABLESAMPLE SYSTEM (100)",
                        " TABLESAMPLE BERNOULLI (100) REPEATABLE (1)",
                        " TABLESAMPLE BERNOULLI (0)")
                : "";
        return new From(table.name() + " " + alias + sample, columns, columns.subList(0, 1), List.of());
    }

    private From source(Scope scope) {
        return draft.choices.part(() -> {
            if (!named.isEmpty() && !draft.choices.percent(35)) {
                Named table = draft.choices.pick(named);
                return aliased(table.name(), table.kinds(), false);
            }
            if (draft.hasRoom() && draft.maybe(15, Construct.DERIVED_TABLE)) {
                boolean correlated = !scope.outer().isEmpty() && draft.maybe(50, Construct.CORRELATED_DERIVED_TABLE);
                return derived("", correlated ? scope : Scope.EMPTY);
            }
            if (draft.hasRoom() && draft.maybe(4, Construct.PIVOT)) {
                return reshaped(
                        "PIVOT (%s(c2) FOR c1 IN (1, NULL))".formatted(draft.choices.pick("MAX", "COUNT")), Kind.INT);
            }
            if (draft.hasRoom() && draft.maybe(4, Construct.UNPIVOT)) {
                return reshaped(
                        "UNPIVOT %s(v FOR n IN (c1, c2 AS other))".formatted(draft.choices.pick("", "INCLUDE NULLS ")),
                        Kind.TEXT);
            }
            if (draft.maybe(4, Construct.VALUES)) {
                return values();
            }
            if (draft.maybe(3, Construct.GENERATE_SERIES)) {
                String series = "generate_series(%s)".formatted(draft.choices.pick("1, 4", "5, 0, -2", "3, 2"));
                return aliased(series, List.of(Kind.INT), true);
            }
            return table(draft.choices.pick(draft.dataset.tables()));
        });
    }

    private From derived(String prefix, Scope scope) {
        List<Kind> kinds = draft.queries.kinds();
        return aliased(prefix + "(" + draft.queries.write(kinds, scope) + ")", kinds, false);
    }

    private From unnest(Scope scope) {
        String arrays =
                draft.expressions.write(Kind.INTS, scope, 2) + ", " + draft.expressions.write(Kind.TEXTS, scope, 2);
        return aliased("unnest(" + arrays + ") WITH ORDINALITY", List.of(Kind.INT, Kind.TEXT, Kind.INT), true);
    }

    /** Three columns of integers under a clause that leaves three columns, of which the second may be of another kind. */
    private From reshaped(String clause, Kind second) {
        String rows = draft.queries.write(List.of(Kind.INT, Kind.INT, Kind.INT), Scope.EMPTY);
        return aliased(
                "(SELECT * FROM (%s) flat %s)".formatted(rows, clause), List.of(Kind.INT, second, Kind.INT), true);
    }

    /** A table's ids differ, so one row is the nearest. */
    private From asofJoin(From left) {
        From right = table(draft.choices.pick(draft.dataset.tables()));
        String condition = "%s %s %s"
                .formatted(
                        draft.choices
                                .pick(Scope.ofKind(left.columns(), Kind.INT))
                                .sql(),
                        draft.choices.pick(">=", ">", "<=", "<"),
                        right.identity().get(0).sql());
        String key = draft.choices.percent(50) ? " AND " + comparison(left.columns(), "=", right.columns()) : "";
        return combine(
                left,
                draft.choices.pick(" ASOF JOIN ", " ASOF LEFT JOIN "),
                right,
                " ON " + condition + key,
                List.of());
    }

    private From values() {
        List<Kind> kinds = draft.queries.kinds();
        String rows = IntStream.rangeClosed(0, draft.choices.below(4))
                .mapToObj(row ->
                        kinds.stream().map(draft.expressions::literal).collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.joining(", "));
        return aliased("(VALUES " + rows + ")", kinds, true);
    }

    private From aliased(String source, List<Kind> kinds, boolean namesColumns) {
        String alias = draft.newName();
        List<Term> columns = IntStream.range(0, kinds.size())
                .mapToObj(i -> new Term(alias + ".c" + i, kinds.get(i)))
                .toList();
        String names = namesColumns ? " (" + QueryWriter.columnNames(kinds) + ")" : "";
        return new From(source + " " + alias + names, columns, List.of(), List.of());
    }

    /** Joins two tables on columns of one name. Only the merged {@code id} stands for those. */
    private From joinByName(From left) {
        From right = table(draft.choices.pick(draft.dataset.tables()));
        String join = joinWords(
                draft.oneOf(Construct.INNER_JOIN, Construct.LEFT_JOIN, Construct.RIGHT_JOIN, Construct.FULL_JOIN));
        boolean natural = join.equals("INNER JOIN") && draft.maybe(50, Construct.NATURAL_JOIN);
        if (!natural) {
            draft.use(Construct.JOIN_USING);
        }
        String sql = (natural ? "%s NATURAL %s %s" : "%s %s %s USING (id)")
                .formatted(left.sql(), natural ? "JOIN" : join, right.sql());
        List<Term> id = List.of(new Term("id", Kind.INT));
        List<Term> others = Scope.concat(left.columns(), right.columns()).stream()
                .filter(column -> !column.sql().endsWith(".id"))
                .toList();
        return new From(sql, Scope.concat(id, others), id, List.of());
    }

    /** Joins dimensions to one fact table, mostly by their ids, and filters some of them. */
    private From star(From fact, Scope scope) {
        From star = fact;
        for (int left = draft.choices.below(3); left >= 0; left--) {
            From joined = star;
            star = draft.choices.part(() -> {
                From dimension = table(draft.choices.pick(draft.dataset.tables()));
                List<Term> keys = draft.choices.percent(30) ? dimension.columns() : dimension.identity();
                String condition = comparison(draft.choices.percent(20) ? joined.columns() : fact.columns(), "=", keys);
                if (draft.choices.percent(30)) {
                    condition += " AND "
                            + draft.expressions.condition(
                                    scope.with(dimension.columns()).withoutSubqueries());
                }
                String join = joinWords(draft.oneOf(Construct.INNER_JOIN, Construct.INNER_JOIN, Construct.LEFT_JOIN));
                return combine(joined, " " + join + " ", dimension, " ON " + condition, List.of());
            });
        }
        return star;
    }

    private static From combine(From left, String join, From right, String suffix, List<String> conditions) {
        List<Term> identity = left.identity().isEmpty() || right.identity().isEmpty()
                ? List.of()
                : Scope.concat(left.identity(), right.identity());
        return new From(
                left.sql() + join + right.sql() + suffix,
                Scope.concat(left.columns(), right.columns()),
                identity,
                conditions);
    }

    /** The right side of a join: one source, or a join of its own in parentheses. */
    private From joinOperand(Scope scope) {
        From first = source(scope);
        if (!draft.hasRoom() || !draft.maybe(10, Construct.NESTED_JOIN)) {
            return first;
        }
        Construct kind =
                draft.oneOf(Construct.INNER_JOIN, Construct.LEFT_JOIN, Construct.RIGHT_JOIN, Construct.FULL_JOIN);
        From second = source(scope);
        String on = " ON " + joinCondition(first, second, kind, scope);
        From join = combine(first, " " + joinWords(kind) + " ", second, on, List.of());
        return new From("(" + join.sql() + ")", join.columns(), join.identity(), List.of());
    }

    private From join(From left, Scope scope) {
        if (left.conditions().isEmpty() && draft.maybe(10, Construct.ASOF_JOIN)) {
            return asofJoin(left);
        }
        // A comma binds less tightly than JOIN, so after one only commas follow.
        Construct kind = !left.conditions().isEmpty()
                ? Construct.COMMA_JOIN
                : draft.oneOf(
                        Construct.INNER_JOIN,
                        Construct.INNER_JOIN,
                        Construct.INNER_JOIN,
                        Construct.COMMA_JOIN,
                        Construct.COMMA_JOIN,
                        Construct.LEFT_JOIN,
                        Construct.LEFT_JOIN,
                        Construct.LEFT_JOIN,
                        Construct.RIGHT_JOIN,
                        Construct.FULL_JOIN,
                        Construct.CROSS_JOIN);
        boolean lateral =
                kind != Construct.RIGHT_JOIN && kind != Construct.FULL_JOIN && draft.maybe(12, Construct.LATERAL);
        From right = !lateral
                ? joinOperand(scope)
                : draft.maybe(35, Construct.UNNEST)
                        ? unnest(scope.with(left.columns()).withoutSubqueries())
                        : derived("LATERAL ", scope.with(left.columns()).inner());
        if (kind == Construct.CROSS_JOIN) {
            return combine(left, " CROSS JOIN ", right, "", List.of());
        }
        String condition = lateral ? "TRUE" : joinCondition(left, right, kind, scope);
        return kind == Construct.COMMA_JOIN
                ? combine(left, ", ", right, "", Scope.concat(left.conditions(), List.of(condition)))
                : combine(left, " " + joinWords(kind) + " ", right, " ON " + condition, List.of());
    }

    /** PostgreSQL runs a full join only on an equality. */
    private String joinCondition(From left, From right, Construct kind, Scope scope) {
        String operator = "=";
        if (kind != Construct.FULL_JOIN && draft.maybe(12, Construct.NON_EQUI_JOIN)) {
            operator = draft.choices.pick("<", ">=", "<>");
        } else if (kind != Construct.FULL_JOIN && draft.maybe(8, Construct.NULL_SAFE_JOIN)) {
            operator = "IS NOT DISTINCT FROM";
        }
        String condition = comparison(left.columns(), operator, right.columns());
        if (kind != Construct.FULL_JOIN && draft.maybe(8, Construct.RANGE_JOIN)) {
            condition += " AND " + comparison(left.columns(), draft.choices.pick("<=", ">"), right.columns());
        } else if (kind != Construct.FULL_JOIN && draft.maybe(6, Construct.ALTERNATIVES_JOIN)) {
            condition = "(" + condition + " OR " + comparison(left.columns(), "=", right.columns()) + ")";
        } else if (draft.choices.percent(8)) {
            condition += " AND " + comparison(left.columns(), "=", right.columns());
        }
        boolean inner = kind == Construct.INNER_JOIN || kind == Construct.COMMA_JOIN;
        if (!inner && draft.hasRoom() && draft.maybe(6, Construct.SUBQUERY_IN_OUTER_JOIN)) {
            // One that refers to both sides is refused.
            From side = draft.choices.pick(List.of(left, right));
            return condition + " AND " + draft.expressions.subqueryTest(Scope.EMPTY.with(side.columns()));
        }
        Scope both = scope.with(Scope.concat(left.columns(), right.columns()));
        return draft.choices.percent(20)
                ? condition + " AND " + draft.expressions.condition(inner ? both : both.withoutSubqueries())
                : condition;
    }

    /** Compares a column of each side. Every source has an integer column to fall back on. */
    String comparison(List<Term> left, String operator, List<Term> right) {
        return draft.choices.part(() -> {
            Kind wanted = draft.choices.pick(Kind.COMPARABLE);
            Kind kind = Scope.ofKind(left, wanted).isEmpty()
                            || Scope.ofKind(right, wanted).isEmpty()
                    ? Kind.INT
                    : wanted;
            return "(%s %s %s)"
                    .formatted(
                            draft.choices.pick(Scope.ofKind(left, kind)).sql(),
                            operator,
                            draft.choices.pick(Scope.ofKind(right, kind)).sql());
        });
    }

    private static String joinWords(Construct kind) {
        return kind.name().replace('_', ' ');
    }
}
