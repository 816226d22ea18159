package dev.asterism.planner.rollup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Relation;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.Substitution;
import dev.asterism.planner.scalar.Nulls;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.vector.KeyForm;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Shows that a rollup has summed up the rows that a query wants, given which of the query's relations stands for each of
 * its tables. It brings the rollup's expressions into the query's columns, and leaves the conditions that are still to be
 * applied. Its constructor throws a {@link Mismatch} if the rows differ.
 */
final class RowMatch {
    /** The place of a table that the query does not have. */
    static final int ABSENT = -1;

    /** The columns that only the rollup's rows can stand for. */
    final BitSet covered = new BitSet();

    final BitSet notNull = new BitSet();
    final List<Expression> remaining = new ArrayList<>();

    /** The query's other relations, which are joined to the rollup's rows. */
    final List<JoinedRows.Part> others = new ArrayList<>();

    private final RollupShape shape;
    private final JoinedRows query;
    private final Likeness likeness;
    private final List<Expression> columns = new ArrayList<>();

    /** For a column that an inner join equates with another, the one that stands for both. */
    private final Map<Integer, Expression> representatives = new HashMap<>();

    RowMatch(RollupShape shape, JoinedRows query, List<Integer> places, Likeness likeness, ColumnIds ids) {
        this.shape = shape;
        this.query = query;
        this.likeness = likeness;
        for (RollupShape.Source source : shape.columns()) {
            int place = places.get(source.table());
            List<Column> read = place == ABSENT ? List.of() : columnOf(query.parts.get(place), source);
            columns.add(read.isEmpty() ? ids.create(source.column().type()) : read.get(0));
        }
        covered.or(Columns.ids(columns));
        for (int place = 0; place < query.parts.size(); place++) {
            if (places.contains(place)) {
                covered.or(query.parts.get(place).rows().outputIds());
            } else {
                others.add(query.parts.get(place));
            }
        }
        List<Expression> required = new ArrayList<>(translate(shape.conditions()));
        required.forEach(this::noteEquality);
        shape.notNull().stream().forEach(channel -> notNull.or(Columns.ids(canonical(columns.get(channel)))));
        for (JoinedRows.Part part : query.parts) {
            if (part.isInner()) {
                notNull.or(Nulls.notNullColumns(part.rows()));
            }
        }
        remaining.addAll(query.conditions);
        for (int table = 0; table < places.size(); table++) {
            if (places.get(table) == ABSENT) {
                leaveOut(table, required);
            } else {
                matchJoin(table, query.parts.get(places.get(table)));
            }
        }
        matchConditions(required);
    }

    /** One of the rollup's expressions, in the form in which it is compared with the query's. */
    Expression ofRollup(Expression expression) {
        return canonical(Substitution.byPosition(columns).read(expression));
    }

    Expression ofQuery(Expression expression) {
        return canonical(query.inline(expression));
    }

    private Expression canonical(Expression expression) {
        return Columns.replace(expression, representatives);
    }

    private List<Expression> translate(List<Expression> expressions) {
        return Substitution.byPosition(columns).read(expressions);
    }

    private static List<Column> columnOf(JoinedRows.Part part, RollupShape.Source source) {
        return ((ScanNode) part.rows()).leading(List.of(source.column().id()));
    }

    private static boolean equatesColumns(Expression condition) {
        return condition instanceof Comparison equality
                && equality.relation() == Relation.EQUAL
                && equality.left() instanceof Column
                && equality.right() instanceof Column;
    }

    private void noteEquality(Expression condition) {
        if (equatesColumns(condition)) {
            Column kept = (Column) canonical(condition.operands().get(0));
            Column replaced = (Column) canonical(condition.operands().get(1));
            if (kept.type().equals(replaced.type()) && KeyForm.equalMeansSame(kept.type())) {
                representatives.replaceAll((id, column) -> column.equals(replaced) ? kept : column);
                representatives.put(replaced.channel(), kept);
            }
        }
    }

    /** A join that the query lacks must neither repeat a row that it wants nor drop one. */
    private void leaveOut(int place, List<Expression> required) {
        RollupShape.Table table = shape.tables().get(place);
        Reference reference = table.reference();
        if (reference != null && table.isOptional()) {
            return;
        }
        if (reference == null || !(reference.isAssured() || isJoinedAgain(place, reference))) {
            throw new Mismatch("it joins %s, and no key proves that harmless"
                    .formatted(table.definition().name()));
        }
        for (Expression link : translate(reference.links())) {
            if (!required.remove(link)) {
                throw new Mismatch("it joins its tables in another way");
            }
        }
        required.addAll(translate(reference.notNull()));
    }

    /** Whether one of the query's other relations is that table, joined in the same way. */
    private boolean isJoinedAgain(int place, Reference reference) {
        for (JoinedRows.Part other : others) {
            if (other.isInner() && other.scans(shape.tables().get(place).id())) {
                List<Expression> again = new ArrayList<>(columns);
                shape.channelsOf(place).stream()
                        .forEach(channel -> columnOf(other, shape.columns().get(channel))
                                .forEach(column -> again.set(channel, column)));
                if (includes(query.conditions, Substitution.byPosition(again).read(reference.links()))) {
                    return true;
                }
            }
        }
        return false;
    }

    private void matchJoin(int place, JoinedRows.Part part) {
        RollupShape.Table table = shape.tables().get(place);
        List<Expression> on = translate(table.on());
        boolean same = part.isInner()
                ? includes(query.conditions, on)
                : table.isOptional() && includes(part.on(), on) && includes(on, part.on());
        if (!same) {
            throw new Mismatch(
                    "it joins %s in another way".formatted(table.definition().name()));
        }
        if (part.isInner() && table.isOptional()) {
            remaining.removeIf(condition -> includes(on, List.of(condition)));
            dropPaddedRows(on, part.rows().outputIds());
        }
    }

    /** The rollup also has the rows that found no match. One of the table's columns must tell them from the others. */
    private void dropPaddedRows(List<Expression> on, BitSet padded) {
        if (remaining.stream().anyMatch(condition -> Nulls.rejects(condition, padded))) {
            return;
        }
        remaining.add(Terms.notNull(on.stream()
                .filter(RowMatch::equatesColumns)
                .flatMap(condition -> condition.operands().stream())
                .filter(column -> Columns.readsOnly(column, padded))
                .findFirst()
                .orElseThrow(() -> new Mismatch("it has a left join where the query has an inner one"))));
    }

    private void matchConditions(List<Expression> required) {
        // Equalities come first, since they no longer show once their columns have one name.
        for (Expression link :
                required.stream().filter(RowMatch::equatesColumns).toList()) {
            if (!includes(query.conditions, List.of(link))) {
                throw new Mismatch("it joins its tables in another way");
            }
            required.remove(link);
            remaining.removeIf(condition -> likeness.same(link, condition));
        }
        List<Expression> given = query.conditions.stream().map(this::canonical).toList();
        remaining.replaceAll(this::canonical);
        for (Expression condition : required.stream().map(this::canonical).toList()) {
            if (given.stream().noneMatch(each -> likeness.implies(each, condition))) {
                throw new Mismatch("its filter leaves out rows that the query wants");
            }
        }
        for (Expression applied : translate(shape.conditions())) {
            remaining.removeIf(condition -> likeness.implies(canonical(applied), condition));
        }
    }

    private boolean includes(List<Expression> conditions, List<Expression> wanted) {
        return wanted.stream()
                .allMatch(each -> conditions.stream().anyMatch(condition -> likeness.same(each, condition)));
    }
}
