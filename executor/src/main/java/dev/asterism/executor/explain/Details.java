package dev.asterism.executor.explain;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.RowWindow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the details of one step, in the order of its line. Each method is one way of writing a detail there. */
final class Details {
    private final List<Step.Fact> facts = new ArrayList<>();

    List<Step.Fact> facts() {
        return List.copyOf(facts);
    }

    Details add(String name, Object value, String text) {
        facts.add(new Step.Fact(name, value, text));
        return this;
    }

    /** {@code sale}. */
    Details word(String name, String value) {
        return add(name, value, value);
    }

    /** {@code #1}. */
    Details id(int id) {
        return add("id", id, "#" + id);
    }

    /** {@code limit=10}. */
    Details value(String name, Object value) {
        return add(name, value, name + "=" + value);
    }

    /** {@code [a, b]}. */
    Details bareList(String name, List<String> items) {
        return add(name, items, items.toString());
    }

    /** {@code order=[a, b]}, or nothing for no items. */
    Details list(String name, List<String> items) {
        return items.isEmpty() ? this : value(name, items);
    }

    /** {@code filter=[a > 1]}, or nothing for no condition. */
    Details condition(String name, @Nullable Expression condition, List<String> channels) {
        if (condition == null) {
            return this;
        }
        String text = new ExpressionPrinter(channels).print(condition);
        return add(name, text, name + "=[" + text + "]");
    }

    /** {@code INNER keys=[a = b]}. */
    Details join(JoinKind kind, List<JoinKey> keys, List<String> probe, List<String> build) {
        List<String> equalities = keys.stream()
                .map(key -> probe.get(key.probeChannel())
                        + (key.nullsMatch() ? " IS NOT DISTINCT FROM " : " = ")
                        + build.get(key.buildChannel()))
                .toList();
        return word("kind", kind.name()).list("keys", equalities);
    }

    Details aggregation(Aggregation aggregation, ExpressionPrinter printer) {
        List<String> sets = aggregation.groupingSets().stream()
                .map(set -> "("
                        + printer.list(set.stream().map(aggregation.keys()::get).toList()) + ")")
                .toList();
        return list("group", printer.each(aggregation.keys()))
                .list("sets", sets)
                .list(
                        "aggregates",
                        aggregation.calls().stream().map(printer::print).toList());
    }

    Details rows(RowWindow rows, ExpressionPrinter printer) {
        if (rows.offset() != null) {
            value("offset", printer.print(rows.offset()));
        }
        return rows.limit() == null ? this : value("limit", printer.print(rows.limit()));
    }
}
