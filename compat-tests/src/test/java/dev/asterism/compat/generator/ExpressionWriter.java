package dev.asterism.compat.generator;

import dev.asterism.compat.generator.Form.Section;
import dev.asterism.compat.generator.Scope.Term;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes scalar expressions, subqueries among them. */
final class ExpressionWriter {
    private static final Pattern HOLE = Pattern.compile("\\{(\\w+)}|\\[(.*?)]");

    private final Draft draft;

    ExpressionWriter(Draft draft) {
        this.draft = draft;
    }

    String write(Kind kind, Scope scope, int depth) {
        return draft.choices.part(() -> {
            if (!draft.choices.percent(kind == Kind.BOOL ? 92 : 55) || depth <= 0) {
                return leaf(kind, scope);
            }
            if (draft.choices.percent(kind == Kind.BOOL ? 22 : 8)
                    && (Kind.COMPARABLE.contains(kind) || kind.isArray())
                    && scope.allowsSubqueries()
                    && draft.hasRoom()) {
                return kind == Kind.BOOL ? subqueryTest(scope) : scalarSubquery(kind, scope);
            }
            return fill(form(kind, Section.SCALAR).orElseThrow(), kind, operand -> write(operand, scope, depth - 1));
        });
    }

    /** A condition, in the shapes that planners look for more often than {@link #write} would give them. */
    String condition(Scope scope) {
        return draft.choices.part(() -> {
            List<Term> comparable = scope.local().stream()
                    .filter(term -> term.kind() != Kind.INEXACT)
                    .toList();
            int shape = draft.choices.below(10);
            if (shape >= 5 || comparable.isEmpty()) {
                return write(Kind.BOOL, scope, 2);
            }
            if (shape == 3 && scope.allowsSubqueries() && draft.hasRoom()) {
                return subqueryTest(scope);
            }
            if (shape == 4) {
                return "(%s %s %s)".formatted(condition(scope), draft.choices.pick("AND", "OR"), condition(scope));
            }
            Term term = draft.choices.pick(comparable);
            String value = term.kind() == Kind.INT && term.isColumn()
                    ? draft.integerOrParameter(6)
                    : draft.choices.pick(term.kind().literals());
            return "%s %s %s".formatted(term.sql(), draft.choices.pick("<>", "=", "<", "<=", ">", ">="), value);
        });
    }

    /** A kind, most often one that the scope has a value of. */
    Kind comparableKind(Scope scope) {
        Kind kind = draft.comparableKind();
        return Scope.ofKind(scope.local(), kind).isEmpty() && !draft.choices.percent(20) ? Kind.INT : kind;
    }

    Optional<Form> form(Kind kind, Section... sections) {
        List<Section> wanted = List.of(sections);
        List<Form> forms =
                draft.known(Form.ALL.stream().filter(form -> wanted.contains(form.section()) && form.gives(kind)));
        return forms.isEmpty() ? Optional.empty() : Optional.of(draft.choices.pick(forms));
    }

    /** Writes a form with its holes filled. {@code {same}} repeats the operand before it. */
    String fill(Form form, Kind result, Function<Kind, String> operands) {
        draft.use(form);
        Kind any = form.result() == null ? result : draft.comparableKind();
        StringBuilder sql = new StringBuilder();
        String operand = "";
        Matcher hole = HOLE.matcher(form.template());
        while (hole.find()) {
            String name = hole.group(1);
            if (name != null && !name.equals("same")) {
                operand = operands.apply(name.equals("any") ? any : Kind.valueOf(name.toUpperCase(Locale.ROOT)));
            }
            String text = name == null ? draft.choices.pick(hole.group(2).split(",", -1)) : operand;
            hole.appendReplacement(sql, Matcher.quoteReplacement(text));
        }
        return hole.appendTail(sql).toString().replace('«', '[').replace('»', ']');
    }

    String literal(Kind kind) {
        return draft.choices.percent(12) ? kind.nullLiteral() : draft.choices.pick(kind.literals());
    }

    private String leaf(Kind kind, Scope scope) {
        List<Term> outer = Scope.ofKind(scope.outer(), kind);
        if (draft.choices.percent(20) && !outer.isEmpty()) {
            draft.use(Construct.CORRELATION);
            return draft.choices.pick(outer).sql();
        }
        List<Term> local = Scope.ofKind(scope.local(), kind);
        return draft.choices.percent(18) || local.isEmpty()
                ? literal(kind)
                : draft.choices.pick(local).sql();
    }

    private String scalarSubquery(Kind kind, Scope scope) {
        if (kind.isArray() && draft.maybe(60, Construct.ARRAY_SUBQUERY)) {
            String rows = draft.queries.write(List.of(kind == Kind.INTS ? Kind.INT : Kind.TEXT), scope.inner());
            return "ARRAY(SELECT CAST(c0 AS %s) FROM (%s) %s ORDER BY 1%s)"
                    .formatted(
                            kind == Kind.INTS ? "INTEGER" : "VARCHAR",
                            rows,
                            draft.newName(),
                            draft.queries.direction());
        }
        draft.use(Construct.SCALAR_SUBQUERY);
        return "(" + draft.selects.singleRow(kind, scope.inner()) + ")";
    }

    String subqueryTest(Scope scope) {
        if (draft.maybe(10, Construct.ROW_IN_SUBQUERY)) {
            Kind second = comparableKind(scope);
            return "((%s, %s) %s (%s))"
                    .formatted(
                            write(Kind.INT, scope, 0),
                            write(second, scope, 0),
                            draft.choices.pick("IN", "NOT IN"),
                            draft.queries.write(List.of(Kind.INT, second), scope.inner()));
        }
        Construct test = draft.oneOf(
                Construct.EXISTS, Construct.IN_SUBQUERY, Construct.NOT_IN_SUBQUERY, Construct.QUANTIFIED_SUBQUERY);
        Kind kind = comparableKind(scope);
        String rows = draft.queries.write(List.of(kind), scope.inner());
        if (test == Construct.EXISTS) {
            return "(%s (%s))".formatted(draft.choices.pick("EXISTS", "NOT EXISTS"), rows);
        }
        String operator = switch (test) {
            case IN_SUBQUERY -> "IN";
            case NOT_IN_SUBQUERY -> "NOT IN";
            default -> draft.choices.pick("=", "<>", "<", ">=") + " " + draft.choices.pick("ANY", "ALL");
        };
        return "(%s %s (%s))".formatted(write(kind, scope, 1), operator, rows);
    }
}
