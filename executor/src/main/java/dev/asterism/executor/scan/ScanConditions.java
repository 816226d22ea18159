package dev.asterism.executor.scan;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.evaluate.Memberships;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A scan's conditions with the run's values bound, each sorted into the fastest filter that can apply it. */
final class ScanConditions {
    private final List<DataType> types;
    private final EvaluationContext context;
    private final Map<Integer, RangeFilter> ranges = new LinkedHashMap<>();
    private final List<KeyList> lists = new ArrayList<>();
    private final List<BlockFilter> added = new ArrayList<>();
    private final Map<Integer, List<Expression>> byTextColumn = new LinkedHashMap<>();
    private final List<Expression> safe = new ArrayList<>();
    private final List<Expression> fallible = new ArrayList<>();
    private final Map<Expression, Predicate<BlockCursor>> pruning = new HashMap<>();

    ScanConditions(ScanExec plan, long rows, EvaluationContext context) {
        this.context = context;
        types = plan.types();
        for (Expression written : Expressions.conjuncts(plan.filter())) {
            Expression condition = RunConstants.folded(Memberships.asList(written, context), context);
            KeyList list = KeyList.of(condition, rows, context);
            NullFilter nulls = NullFilter.of(condition, plan);
            if (nulls != null) {
                add(nulls);
            } else if (list == null
                    || ScanExec.ScanColumn.isPseudo(
                            plan.columns().get(list.channel()).id())) {
                add(condition);
            } else {
                lists.add(list);
            }
        }
    }

    boolean canFail() {
        return !fallible.isEmpty();
    }

    /** The conditions that the scan must add as key filters. */
    List<KeyList> lists() {
        return lists;
    }

    /** Adds a filter that cannot fail, and that threads may share. */
    void add(BlockFilter filter) {
        added.add(filter);
    }

    private void add(Expression condition) {
        ColumnComparison comparison = ColumnComparison.of(condition, context);
        RangeFilter range = comparison == null ? null : RangeFilter.of(comparison);
        BitSet channels = Expressions.channels(condition);
        int first = channels.nextSetBit(0);
        if (range != null) {
            ranges.merge(range.channel(), range, RangeFilter::intersect);
        } else if (Evaluators.canFail(condition) || Evaluators.isVolatile(condition)) {
            fallible.add(condition);
        } else if (channels.cardinality() == 1 && isString(types.get(first))) {
            byTextColumn.computeIfAbsent(first, channel -> new ArrayList<>()).add(condition);
        } else {
            safe.add(condition);
        }
    }

    private static boolean isString(DataType type) {
        return type.kind().isText() || type.kind() == TypeKind.VARBINARY;
    }

    FilterChain newChain() {
        List<BlockFilter> movable = new ArrayList<>(ranges.values());
        movable.addAll(added);
        byTextColumn.forEach((channel, conditions) -> {
            Expression all = allOf(conditions);
            movable.add(new DictionaryFilter(channel, all, newFilter(all), context));
        });
        safe.forEach(condition -> movable.add(newFilter(condition)));
        return new FilterChain(movable, fallible.stream().map(this::newFilter).toList());
    }

    /** False if the bounds of a block show that no row of it passes the conditions on ranges, keys and text. */
    boolean mayPass(BlockCursor cursor) {
        if (rulesOut(ranges.values(), cursor) || rulesOut(added, cursor)) {
            return false;
        }
        for (List<Expression> conditions : byTextColumn.values()) {
            if (!pruningOf(allOf(conditions)).test(cursor)) {
                return false;
            }
        }
        return true;
    }

    private static boolean rulesOut(Collection<? extends BlockFilter> filters, BlockCursor cursor) {
        for (BlockFilter filter : filters) {
            if (filter.coverage(cursor) == Coverage.NONE) {
                return true;
            }
        }
        return false;
    }

    private static Expression allOf(List<Expression> conditions) {
        return conditions.size() == 1 ? conditions.get(0) : new And(conditions);
    }

    private Predicate<BlockCursor> pruningOf(Expression condition) {
        return pruning.computeIfAbsent(condition, key -> BlockPruning.of(key, context));
    }

    private BlockFilter newFilter(Expression condition) {
        return new ExpressionFilter(Evaluators.selector(condition, context), pruningOf(condition));
    }
}
