package dev.asterism.compat.generator;

import dev.asterism.compat.generator.Form.Section;
import dev.asterism.compat.generator.Scope.Term;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes calls of window functions whose values do not depend on how an engine orders ties. */
final class WindowWriter {
    private static final List<String> BOUNDS = List.of(
            "UNBOUNDED PRECEDING",
            "3 PRECEDING",
            "1 PRECEDING",
            "CURRENT ROW",
            "1 FOLLOWING",
            "2 FOLLOWING",
            "UNBOUNDED FOLLOWING");

    private final Draft draft;

    WindowWriter(Draft draft) {
        this.draft = draft;
    }

    /** A call of the given kind, if there is one. With an identity, orders can be made total. */
    Optional<String> write(Kind kind, Scope scope, List<Term> identity) {
        return draft.choices.part(() -> {
            Optional<Form> form = identity.isEmpty()
                    ? draft.expressions.form(kind, Section.AGGREGATE, Section.RANKING)
                    : draft.expressions.form(
                            kind, Section.AGGREGATE, Section.RANKING, Section.POSITIONAL, Section.FRAMED);
            return form.map(call -> draft.expressions
                    .fill(call, kind, operand -> typed(draft.expressions.write(operand, scope, 1)))
                    .replace(
                            "§",
                            "OVER (" + window(call.section(), scope, identity).strip() + ")"));
        });
    }

    /** PostgreSQL finds no type for a quoted literal in LAG and its kin. */
    private static String typed(String operand) {
        return operand.startsWith("'") ? "CAST(" + operand + " AS VARCHAR)" : operand;
    }

    private String window(Section section, Scope scope, List<Term> identity) {
        List<Term> keys = scope.local().stream()
                .filter(term -> term.kind() != Kind.INEXACT)
                .toList();
        String partition = draft.maybe(55, Construct.WINDOW_PARTITION)
                ? "PARTITION BY " + draft.choices.pick(keys).sql()
                : "";
        if (section == Section.AGGREGATE && !draft.choices.percent(80)) {
            return partition;
        }
        String order = " ORDER BY " + draft.choices.pick(keys).sql() + draft.queries.direction();
        String total = order + identity.stream().map(term -> ", " + term.sql()).collect(Collectors.joining());
        if (section == Section.RANKING) {
            return partition + order;
        }
        if (section == Section.POSITIONAL) {
            return partition + total;
        }
        if (!identity.isEmpty() && draft.maybe(50, Construct.ROWS_FRAME)) {
            return partition + total + frame("ROWS");
        }
        if (section == Section.FRAMED) {
            return partition + total;
        }
        List<Term> times = Scope.ofKind(keys, Kind.TIMESTAMP);
        if (!times.isEmpty() && draft.maybe(25, Construct.INTERVAL_FRAME)) {
            String frame = frame("RANGE").replaceAll("\\d", "INTERVAL '$0' " + draft.choices.pick("DAY", "MONTH"));
            return partition + " ORDER BY " + draft.choices.pick(times).sql() + draft.queries.direction() + frame;
        }
        List<Term> numbers = Scope.concat(Scope.ofKind(keys, Kind.INT), Scope.ofKind(keys, Kind.DECIMAL));
        if (!numbers.isEmpty() && draft.maybe(40, Construct.RANGE_FRAME)) {
            return partition + " ORDER BY " + draft.choices.pick(numbers).sql() + draft.queries.direction()
                    + frame("RANGE");
        }
        return partition + order + (draft.maybe(50, Construct.GROUPS_FRAME) ? frame("GROUPS") : "");
    }

    private String frame(String unit) {
        int start = draft.choices.below(BOUNDS.size() - 1);
        int end = Math.max(start, 1 + draft.choices.below(BOUNDS.size() - 1));
        String exclusion = draft.maybe(15, Construct.FRAME_EXCLUSION)
                ? " EXCLUDE " + draft.choices.pick("CURRENT ROW", "GROUP", "TIES")
                : "";
        return " %s BETWEEN %s AND %s%s".formatted(unit, BOUNDS.get(start), BOUNDS.get(end), exclusion);
    }
}
