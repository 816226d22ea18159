package dev.asterism.planner.order;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.scalar.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A region of joins that may be done in any order, taken apart into relations and the conditions between them. Sets of
 * relations are by their positions.
 */
final class JoinGraph {
    /**
     * The right input of a left, semi, anti or mark join. It may be joined, by that join and no other, to any set that
     * has the relations its condition reads.
     */
    record Attachment(JoinNode join, BitSet requires) {}

    /** A condition that is applied as soon as its relations are together. */
    record Condition(Expression expression, BitSet relations) {}

    /** Columns that are all equal, so that any two of them can join their relations. */
    record EqualColumns(List<Column> columns, BitSet relations, Map<Integer, Column> ofRelation) {}

    private final List<PlanNode> relations = new ArrayList<>();
    private final Map<Integer, Attachment> attachments = new HashMap<>();
    private final Map<Integer, Integer> relationOfColumn = new HashMap<>();
    private final List<Condition> conditions = new ArrayList<>();
    private final List<EqualColumns> equalColumns = new ArrayList<>();

    /** Each relation is first passed through {@code optimize}. */
    JoinGraph(PlanNode root, UnaryOperator<PlanNode> optimize) {
        List<Expression> written = new ArrayList<>();
        collect(root, optimize, written);
        written.forEach(this::addCondition);
        equalColumns.forEach(this::equateWithinRelations);
    }

    /** Whether a node is part of a region, rather than one of its relations. */
    static boolean isReorderable(PlanNode plan) {
        boolean joins = plan instanceof JoinNode join
                ? join.kind != JoinKind.FULL
                : plan instanceof FilterNode filter && isReorderable(filter.input());
        return joins && !plan.isVolatile();
    }

    private void collect(PlanNode plan, UnaryOperator<PlanNode> optimize, List<Expression> written) {
        if (!isReorderable(plan)) {
            addRelation(optimize.apply(plan), plan.output());
        } else if (plan instanceof JoinNode join && join.kind != JoinKind.INNER) {
            int first = relations.size();
            collect(join.left(), optimize, written);
            BitSet requires = relationsOf(Terms.and(join.conditions));
            if (requires.isEmpty()) {
                requires.set(first);
            }
            attachments.put(relations.size(), new Attachment(join, requires));
            Column mark = join.mark;
            addRelation(
                    optimize.apply(join.right()), mark == null ? join.right().output() : List.of(mark));
        } else {
            plan.inputs().forEach(input -> collect(input, optimize, written));
            written.addAll(plan.expressions());
        }
    }

    private void addRelation(PlanNode plan, List<Column> columns) {
        columns.forEach(column -> relationOfColumn.put(column.channel(), relations.size()));
        relations.add(plan);
    }

    private void addCondition(Expression condition) {
        BitSet read = relationsOf(condition);
        if (read.isEmpty()) {
            read.set(0);
        }
        if (read.stream().anyMatch(attachments::containsKey)) {
            conditions.add(new Condition(condition, read));
        } else if (read.cardinality() == 1) {
            filterRelation(read.nextSetBit(0), condition);
        } else if (condition instanceof Comparison equality
                && equality.relation() == Relation.EQUAL
                && equality.left() instanceof Column left
                && equality.right() instanceof Column right) {
            equate(left, right, read);
        } else {
            conditions.add(new Condition(condition, read));
        }
    }

    private void equate(Column left, Column right, BitSet read) {
        Set<Column> columns = new TreeSet<>(Comparator.comparingInt(Column::channel));
        columns.addAll(List.of(left, right));
        for (Iterator<EqualColumns> each = equalColumns.iterator(); each.hasNext(); ) {
            EqualColumns other = each.next();
            if (other.columns().contains(left) || other.columns().contains(right)) {
                columns.addAll(other.columns());
                read.or(other.relations());
                each.remove();
            }
        }
        Map<Integer, Column> ofRelation = new HashMap<>();
        columns.forEach(column -> ofRelation.put(relationOf(column), column));
        equalColumns.add(new EqualColumns(List.copyOf(columns), read, ofRelation));
    }

    /** A join compares one column from each side, so those of one relation must be made equal beforehand. */
    private void equateWithinRelations(EqualColumns equal) {
        Map<Integer, Column> firsts = new HashMap<>();
        for (Column column : equal.columns()) {
            Column first = firsts.putIfAbsent(relationOf(column), column);
            if (first != null) {
                filterRelation(relationOf(column), new Comparison(Relation.EQUAL, first, column));
            }
        }
    }

    private void filterRelation(int relation, Expression condition) {
        relations.set(relation, new FilterNode(relations.get(relation), List.of(condition)));
    }

    private BitSet relationsOf(Expression expression) {
        BitSet read = new BitSet();
        Columns.ids(expression).stream()
                .mapToObj(relationOfColumn::get)
                .filter(Objects::nonNull)
                .forEach(read::set);
        return read;
    }

    int relationOf(Column column) {
        return Objects.requireNonNull(relationOfColumn.get(column.channel()));
    }

    List<PlanNode> relations() {
        return relations;
    }

    @Nullable
    Attachment attachment(int relation) {
        return attachments.get(relation);
    }

    List<Condition> conditions() {
        return conditions;
    }

    List<EqualColumns> equalColumns() {
        return equalColumns;
    }

    /** The relations that share an equality with this one alone, attachments aside. */
    BitSet neighbours(int relation) {
        BitSet neighbours = new BitSet();
        equalColumns.stream()
                .map(EqualColumns::relations)
                .filter(set -> set.get(relation))
                .forEach(neighbours::or);
        conditions.stream()
                .filter(condition -> condition.expression() instanceof Comparison comparison
                        && (comparison.relation() == Relation.EQUAL || comparison.relation() == Relation.NOT_DISTINCT))
                .map(Condition::relations)
                .filter(set -> set.get(relation)
                        && set.cardinality() == 2
                        && set.stream().noneMatch(attachments::containsKey))
                .forEach(neighbours::or);
        return neighbours;
    }
}
