package dev.asterism.compat.generator;

import dev.asterism.compat.generator.Form.Section;
import dev.asterism.compat.generator.FromWriter.From;
import dev.asterism.compat.generator.FromWriter.Named;
import dev.asterism.compat.generator.Scope.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes whole queries: {@code WITH}, set operations, order and limits. Every answer is determined. */
final class QueryWriter {
    private final Draft draft;

    QueryWriter(Draft draft) {
        this.draft = draft;
    }

    /** The outermost query. */
    Case statement() {
        if (draft.choices.percent(3)) {
            String sql = failing();
            return new Case(sql, false, true, draft.usedBy(sql));
        }
        List<Kind> kinds = new ArrayList<>(kinds());
        Collections.rotate(kinds, draft.choices.below(2));
        if (draft.choices.percent(15)) {
            kinds.add(Kind.INEXACT);
        }
        boolean ordered = draft.choices.percent(35) && !kinds.contains(Kind.INEXACT);
        Supplier<String> body = () -> body(kinds, Scope.EMPTY, ordered);
        String sql = draft.maybe(12, Construct.WITH) ? with(Scope.EMPTY, body) : draft.choices.part(body);
        return new Case(sql, ordered, false, draft.usedBy(sql));
    }

    /** A query inside another. */
    String write(List<Kind> kinds, Scope outer) {
        return draft.choices.part(() -> {
            boolean ordered = draft.choices.percent(12);
            Supplier<String> body = () -> body(kinds, outer, ordered);
            return draft.hasRoom() && draft.maybe(3, Construct.NESTED_WITH)
                    ? with(outer, body)
                    : draft.choices.part(body);
        });
    }

    /** The kinds of a query's outputs. The first is an integer, so that there is always something to join on. */
    List<Kind> kinds() {
        return draft.choices.part(() -> Stream.concat(
                        Stream.of(Kind.INT),
                        IntStream.range(0, draft.choices.below(4)).mapToObj(i -> draft.choices.pick(Kind.COMPARABLE)))
                .toList());
    }

    String direction() {
        return draft.choices.pick("", "", " DESC", " ASC NULLS FIRST", " DESC NULLS LAST");
    }

    static String columnNames(List<Kind> kinds) {
        return IntStream.range(0, kinds.size()).mapToObj(i -> "c" + i).collect(Collectors.joining(", "));
    }

    private String body(List<Kind> kinds, Scope outer, boolean ordered) {
        if (ordered && draft.maybe(20, Construct.ORDER_BY_UNSELECTED)) {
            return draft.selects.orderedByUnselected(kinds, outer) + ", "
                    + draft.choices.part(() -> keysAndLimit(kinds.size()));
        }
        String sql = draft.selects.write(kinds, outer);
        if (draft.maybe(6, Construct.EDITED_STAR)) {
            sql =
                    "SELECT * EXCLUDE (extra) REPLACE (CASE WHEN extra = 1 THEN c0 END AS c0) FROM (SELECT 1 AS extra, * FROM (%s) plain) edited"
                            .formatted(sql);
        }
        if (draft.hasRoom() && !kinds.contains(Kind.INEXACT) && draft.maybe(6, Construct.UNION_BY_NAME)) {
            String reversed = IntStream.range(draft.choices.below(Math.min(2, kinds.size())), kinds.size())
                    .mapToObj(i -> "c" + (kinds.size() - 1 - i))
                    .collect(Collectors.joining(", "));
            sql = "(%s) UNION %sBY NAME (SELECT %s FROM (%s) turned)"
                    .formatted(sql, draft.choices.pick("", "ALL "), reversed, body(kinds, outer, false));
        } else if (draft.choices.percent(12) && draft.hasRoom() && !kinds.contains(Kind.INEXACT)) {
            Construct operation = draft.oneOf(
                    Construct.UNION_ALL,
                    Construct.UNION,
                    Construct.INTERSECT,
                    Construct.INTERSECT_ALL,
                    Construct.EXCEPT,
                    Construct.EXCEPT_ALL);
            sql = "(%s) %s (%s)".formatted(sql, operation.name().replace('_', ' '), body(kinds, outer, false));
        } else if (ordered && !sql.startsWith("SELECT DISTINCT") && draft.maybe(15, Construct.DISTINCT_ON)) {
            sql = "SELECT DISTINCT ON (c0) * FROM (%s) %s".formatted(sql, draft.newName());
        }
        if (ordered && draft.maybe(15, Construct.ORDER_BY_ALL)) {
            return sql + " ORDER BY ALL" + direction() + " LIMIT 5";
        }
        return ordered ? sql + " ORDER BY " + draft.choices.part(() -> keysAndLimit(kinds.size())) : sql;
    }

    /** Orders by every output, so that rows which tie are equal. */
    private String keysAndLimit(int outputs) {
        boolean byAlias =
                draft.oneOf(Construct.ORDER_BY_POSITION, Construct.ORDER_BY_ALIAS) == Construct.ORDER_BY_ALIAS;
        String order = IntStream.range(0, outputs)
                .mapToObj(i -> (byAlias ? "c" + i : Integer.toString(i + 1)) + direction())
                .collect(Collectors.joining(", "));
        if (draft.maybe(15, Construct.FETCH)) {
            return order
                    + " OFFSET %s ROWS FETCH FIRST %d ROWS %s"
                            .formatted(
                                    draft.integerOrParameter(3),
                                    1 + draft.choices.below(4),
                                    draft.maybe(50, Construct.WITH_TIES) ? "WITH TIES" : "ONLY");
        }
        if (!draft.maybe(50, Construct.LIMIT)) {
            return order;
        }
        String limit = " LIMIT " + draft.integerOrParameter(6);
        return order + limit + (draft.maybe(30, Construct.OFFSET) ? " OFFSET " + draft.integerOrParameter(4) : "");
    }

    private String with(Scope outer, Supplier<String> body) {
        String name = draft.newName();
        boolean recursive = draft.maybe(30, Construct.WITH_RECURSIVE);
        List<Kind> kinds = recursive ? List.of(Kind.INT, Kind.INT) : kinds();
        String definition = recursive ? draft.choices.part(() -> recursion(name)) : write(kinds, outer);
        String rest = draft.sources.within(new Named(name, kinds), () -> draft.choices.part(body));
        String materialized = draft.maybe(20, Construct.MATERIALIZED_WITH) ? "MATERIALIZED " : "";
        return "WITH %s%s (%s) AS %s(%s) %s"
                .formatted(recursive ? "RECURSIVE " : "", name, columnNames(kinds), materialized, definition, rest);
    }

    /** Walks from the rows of one table along the ids of another, for at most three steps. */
    private String recursion(String name) {
        From start = draft.sources.table(draft.choices.pick(draft.dataset.tables()));
        From step = draft.sources.table(draft.choices.pick(draft.dataset.tables()));
        return ("SELECT CAST(%2$s AS BIGINT), 0 FROM %3$s %4$s SELECT CAST(%5$s AS BIGINT), %1$s.c1 + 1"
                        + " FROM %1$s JOIN %6$s ON %1$s.c0 = %7$s WHERE %1$s.c1 < 3")
                .formatted(
                        name,
                        integer(start),
                        start.sql(),
                        draft.maybe(50, Construct.RECURSIVE_UNION) ? "UNION" : "UNION ALL",
                        integer(step),
                        step.sql(),
                        step.identity().get(0).sql());
    }

    private String integer(From from) {
        return draft.expressions.write(
                Kind.INT, Scope.EMPTY.with(from.columns()).localOnly(), 1);
    }

    /** One expression that may fail, on every row of one table, so that all engines must evaluate it on the same rows. */
    private String failing() {
        From from = draft.sources.table(draft.choices.pick(draft.dataset.tables()));
        List<Form> forms = draft.known(Form.ALL.stream().filter(form -> form.section() == Section.FAILING));
        Form form = draft.choices.pick(forms);
        String value = draft.expressions.fill(form, Kind.INT, kind -> {
            List<Term> columns = Scope.ofKind(from.columns(), kind);
            return columns.isEmpty()
                    ? kind.nullLiteral()
                    : draft.choices.pick(columns).sql();
        });
        return "SELECT " + value + " FROM " + from.sql();
    }
}
