package dev.asterism.planner.rollup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Relation;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.Substitution;
import dev.asterism.planner.scalar.Nulls;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Equalities that find at most one row of a table, as its enforced keys prove.
 *
 * @param isAssured whether a foreign key also proves that they find one, for rows that pass {@code notNull}
 */
public record Reference(List<Expression> links, boolean isAssured, List<Expression> notNull) {
    /** The strongest that some of the conditions make, from one of the parts to a table; null if they make none. */
    static @Nullable Reference to(ScanNode table, List<Expression> conditions, List<JoinedRows.Part> parts) {
        Reference unique = null;
        for (JoinedRows.Part part : parts) {
            if (!(part.rows() instanceof ScanNode from) || from.equals(table)) {
                continue;
            }
            for (ForeignKeyDefinition key : from.table.definition().foreignKeys()) {
                List<Column> columns = from.leading(key.columnIds());
                List<Expression> links = links(conditions, columns, table.leading(key.parentColumnIds()));
                if (part.isInner()
                        && key.enforced()
                        && key.parentTableId() == table.table.id()
                        && links.size() == key.columnIds().size()) {
                    BitSet notNull = Nulls.notNullColumns(from);
                    return new Reference(
                            links,
                            true,
                            columns.stream()
                                    .filter(column -> !notNull.get(column.channel()))
                                    .map(Terms::notNull)
                                    .toList());
                }
            }
            unique = unique == null ? byUniqueKey(table, conditions, from) : unique;
        }
        return unique;
    }

    /** The conditions that equate two lists of columns, up to the first pair that has none. */
    private static List<Expression> links(List<Expression> conditions, List<Column> from, List<Column> to) {
        return IntStream.range(0, Math.min(from.size(), to.size()))
                .mapToObj(i -> conditions.stream()
                        .filter(condition -> condition.equals(new Comparison(Relation.EQUAL, from.get(i), to.get(i)))
                                || condition.equals(new Comparison(Relation.EQUAL, to.get(i), from.get(i))))
                        .findFirst())
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
    }

    private static @Nullable Reference byUniqueKey(ScanNode table, List<Expression> conditions, ScanNode from) {
        Map<Expression, Expression> linkOf = new HashMap<>();
        for (Expression condition : conditions) {
            JoinCondition.Key key = JoinCondition.key(condition, from.outputIds(), table.outputIds());
            if (key != null && !key.nullsMatch()) {
                linkOf.putIfAbsent(key.right(), condition);
            }
        }
        for (KeyDefinition key : table.table.definition().keys()) {
            List<Column> columns = table.leading(key.columnIds());
            if (key.rejectsDuplicates()
                    && key.partial() == null
                    && columns.size() == key.columnIds().size()
                    && linkOf.keySet().containsAll(columns)) {
                return new Reference(columns.stream().map(linkOf::get).toList(), false, List.of());
            }
        }
        return null;
    }

    Reference rewritten(Substitution substitution) {
        return new Reference(substitution.read(links), isAssured, substitution.read(notNull));
    }
}
