package dev.asterism.compat.generator;

import dev.asterism.compat.generator.Form.Section;
import dev.asterism.compat.generator.FromWriter.From;
import dev.asterism.compat.generator.Scope.Term;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes one {@code SELECT}, from its list to {@code QUALIFY}. Its outputs are named c0, c1 and so on. */
final class SelectWriter {
    /** The clauses after the list, and what the list may use. */
    private record Body(String sql, Scope scope, List<Term> identity, boolean hasGroupingClause) {}

    private final Draft draft;

    SelectWriter(Draft draft) {
        this.draft = draft;
    }

    String write(List<Kind> kinds, Scope outer) {
        return draft.choices.part(() -> {
            if (draft.maybe(3, Construct.NO_FROM)) {
                return "SELECT " + list(kinds, kind -> draft.expressions.write(kind, outer, 2));
            }
            Body rows = filteredRows(outer);
            if (draft.choices.percent(4) && !kinds.contains(Kind.INEXACT)) {
                return groupedByOutput(kinds, rows);
            }
            boolean grouped = draft.choices.percent(35);
            Body body = grouped ? draft.choices.part(() -> group(rows, kinds)) : rows;
            boolean windowed = draft.choices.percent(20);
            String list = list(kinds, kind -> output(kind, body, grouped, windowed));
            boolean distinct = !kinds.contains(Kind.INEXACT) && draft.maybe(10, Construct.DISTINCT);
            String qualify = windowed && draft.maybe(20, Construct.QUALIFY)
                    ? " QUALIFY " + window(Kind.INT, body).orElseThrow() + " <= 2"
                    : "";
            return "SELECT " + (distinct ? "DISTINCT " : "") + list + body.sql() + guard(list, body, grouped) + qualify;
        });
    }

    /** A query and the start of its {@code ORDER BY}: a key that need not be among its outputs. */
    String orderedByUnselected(List<Kind> kinds, Scope outer) {
        return draft.choices.part(() -> {
            Body rows = filteredRows(outer);
            boolean grouped = draft.choices.percent(35);
            Body body = grouped ? draft.choices.part(() -> group(rows, kinds)) : rows;
            String list = list(kinds, kind -> output(kind, body, grouped, false));
            Term key = draft.choices.pick(body.scope().local());
            return "SELECT " + list + body.sql() + guard(list, body, grouped) + " ORDER BY " + key.sql()
                    + draft.queries.direction();
        });
    }

    /** A query without keys whose list happens to name no aggregate needs one elsewhere to stay a single row. */
    private static String guard(String list, Body body, boolean grouped) {
        boolean needed = grouped
                && !body.hasGroupingClause()
                && body.scope().local().stream().noneMatch(term -> list.contains(term.sql()));
        return needed ? " HAVING COUNT(*) >= 0" : "";
    }

    /** A query of at most one row. */
    String singleRow(Kind kind, Scope outer) {
        return draft.choices.part(() -> {
            Body rows = filteredRows(outer);
            Optional<Term> aggregate = draft.choices.percent(25) ? Optional.empty() : aggregate(kind, rows.scope());
            return aggregate
                    .map(value -> "SELECT " + value.sql() + rows.sql())
                    .orElseGet(() -> "SELECT %s AS c0%s ORDER BY c0%s LIMIT 1"
                            .formatted(
                                    draft.expressions.write(kind, rows.scope(), 1),
                                    rows.sql(),
                                    draft.queries.direction()));
        });
    }

    private String list(List<Kind> kinds, Function<Kind, String> output) {
        return draft.choices.part(() -> IntStream.range(0, kinds.size())
                .mapToObj(i -> draft.choices.part(() -> output.apply(kinds.get(i))) + " AS c" + i)
                .collect(Collectors.joining(", ")));
    }

    private String output(Kind kind, Body body, boolean grouped, boolean windowed) {
        Optional<String> window = windowed && !draft.choices.percent(30) ? window(kind, body) : Optional.empty();
        return window.orElseGet(
                () -> draft.expressions.write(kind, body.scope(), grouped ? draft.choices.below(2) : 2));
    }

    private Optional<String> window(Kind kind, Body body) {
        return draft.windows.write(kind, body.scope().localOnly(), body.identity());
    }

    private Body filteredRows(Scope outer) {
        From from = draft.sources.write(outer);
        Scope scope = outer.with(from.columns());
        List<String> conditions = new ArrayList<>(from.conditions());
        if (draft.choices.percent(60) && !Scope.ofKind(outer.outer(), Kind.INT).isEmpty()) {
            draft.use(Construct.CORRELATION);
            conditions.add(draft.sources.comparison(
                    from.columns(), draft.choices.pick("=", "=", "=", "<", "<>"), outer.outer()));
        }
        if (draft.maybe(42, Construct.WHERE)) {
            conditions.add(draft.expressions.condition(scope));
        }
        String where = conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
        return new Body(" FROM " + from.sql() + where, scope, from.identity(), false);
    }

    private Body group(Body rows, List<Kind> kinds) {
        List<Term> keys = draft.maybe(25, Construct.GLOBAL_AGGREGATE) ? List.of() : keys(rows.scope());
        List<Term> terms = new ArrayList<>(keys);
        for (Kind kind : Scope.concat(kinds, List.of(Kind.INT))) {
            aggregate(kind, rows.scope()).ifPresent(terms::add);
        }
        String list = keys.stream().map(Term::sql).collect(Collectors.joining(", "));
        Construct grouping = keys.isEmpty()
                ? Construct.GLOBAL_AGGREGATE
                : draft.oneOf(
                        Construct.GROUP_BY,
                        Construct.GROUP_BY,
                        Construct.GROUP_BY,
                        Construct.ROLLUP,
                        Construct.CUBE,
                        Construct.GROUPING_SETS);
        String clause = switch (grouping) {
            case GLOBAL_AGGREGATE -> "";
            case GROUP_BY -> " GROUP BY " + list;
            case GROUPING_SETS ->
                " GROUP BY GROUPING SETS ((%s), (%s)%s)"
                        .formatted(list, draft.choices.pick(keys).sql(), draft.choices.pick("", ", ()"));
            default -> " GROUP BY %s (%s)".formatted(grouping, list);
        };
        if (!keys.isEmpty() && grouping != Construct.GROUP_BY) {
            terms.add(new Term("GROUPING(" + list + ")", Kind.INT));
        }
        Scope scope = rows.scope().with(terms);
        if (draft.maybe(25, Construct.HAVING)) {
            clause += " HAVING " + (keys.isEmpty() ? "COUNT(*) >= 0 AND " : "") + draft.expressions.condition(scope);
        }
        return new Body(
                rows.sql() + clause, scope, grouping == Construct.GROUP_BY ? keys : List.of(), !clause.isEmpty());
    }

    /** A constant cannot be a key, since an integer there means a position. */
    private List<Term> keys(Scope scope) {
        Set<Term> keys = new LinkedHashSet<>();
        for (int left = draft.choices.below(3); left >= 0; left--) {
            keys.add(draft.choices.part(() -> {
                Term column = draft.choices.pick(scope.local());
                if (!draft.choices.percent(20)) {
                    return column;
                }
                String sql = draft.tentatively(() -> draft.expressions.write(column.kind(), scope.localOnly(), 1));
                if (scope.local().stream().noneMatch(term -> term.isColumn() && sql.contains(term.sql()))) {
                    return column;
                }
                draft.use(Construct.GROUP_BY_EXPRESSION);
                return new Term(sql, column.kind());
            }));
        }
        return List.copyOf(keys);
    }

    /** Groups by the first output, which is named by alias or position. */
    private String groupedByOutput(List<Kind> kinds, Body rows) {
        Iterator<String> key = Scope.ofKind(rows.scope().local(), kinds.get(0)).stream()
                .limit(1)
                .map(column -> "NULLIF(%s, %s)"
                        .formatted(column.sql(), column.kind().literals().get(0)))
                .iterator();
        // A column c0 of a derived table would take the alias's place.
        if (!key.hasNext()
                || rows.scope().local().stream().anyMatch(term -> term.sql().endsWith(".c0"))) {
            return "SELECT " + list(kinds, kind -> draft.expressions.write(kind, rows.scope(), 1)) + rows.sql();
        }
        String list = list(
                kinds,
                kind -> key.hasNext()
                        ? key.next()
                        : aggregate(kind, rows.scope()).map(Term::sql).orElseGet(kind::nullLiteral));
        if (draft.maybe(50, Construct.GROUP_BY_ALL)) {
            return "SELECT " + list + rows.sql() + " GROUP BY ALL";
        }
        boolean alias = draft.oneOf(Construct.GROUP_BY_ALIAS, Construct.GROUP_BY_POSITION) == Construct.GROUP_BY_ALIAS;
        return "SELECT " + list + rows.sql() + " GROUP BY " + (alias ? "c0" : "1");
    }

    private Optional<Term> aggregate(Kind kind, Scope scope) {
        return draft.choices.part(() -> draft.expressions
                .form(kind, Section.AGGREGATE, Section.GROUPED)
                .map(form -> new Term(draft.tentatively(() -> call(form, kind, scope)), kind)));
    }

    private String call(Form aggregate, Kind kind, Scope scope) {
        if (kind == Kind.INT && draft.hasRoom() && draft.maybe(3, Construct.SUBQUERY_IN_AGGREGATE)) {
            return "COUNT(CASE WHEN " + draft.expressions.subqueryTest(Scope.EMPTY.with(scope.local()))
                    + " THEN 1 END)";
        }
        Scope operands = scope.localOnly();
        if (kind == Kind.INT && draft.maybe(8, Construct.ARG_MAX)) {
            // Rows that tie have the same argument.
            String value = draft.expressions.write(kind, operands, 1);
            return "%1$s(%2$s %% 5, %2$s)".formatted(draft.choices.pick("ARG_MAX", "ARG_MIN"), value);
        }
        String call = draft.expressions.fill(aggregate, kind, operand -> draft.expressions.write(operand, operands, 1));
        String filter = draft.maybe(15, Construct.AGGREGATE_FILTER)
                ? " FILTER (WHERE " + draft.expressions.write(Kind.BOOL, operands, 1) + ")"
                : "";
        return call.replace(" §", filter);
    }
}
