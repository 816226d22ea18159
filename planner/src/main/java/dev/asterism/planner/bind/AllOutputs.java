package dev.asterism.planner.bind;

import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Operators;
import dev.asterism.planner.syntax.Trees;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** Spells out {@code GROUP BY ALL} and {@code ORDER BY ALL} as positions in the select list. */
final class AllOutputs {
    private AllOutputs() {}

    /** The keys of a query; null if it has none. {@code ALL} is each output that reads a column and has no aggregate or window. */
    static @Nullable SqlNodeList groupKeys(SqlSelect select, Scope scope) {
        SqlNodeList written = select.getGroup();
        if (written == null || written.isEmpty() || !Operators.isAllOutputs(written.get(0))) {
            return written;
        }
        List<SelectList.Item> items = new SelectList(select.getSelectList(), scope).items();
        List<SqlNode> keys = IntStream.range(0, items.size())
                .filter(output -> isKey(items.get(output), scope))
                .mapToObj(output -> position(output, written))
                .toList();
        return keys.isEmpty() ? null : new SqlNodeList(keys, written.getParserPosition());
    }

    static List<OrderItem> sortKeys(List<OrderItem> written, int outputs) {
        if (written.isEmpty() || !Operators.isAllOutputs(written.get(0).expression())) {
            return written;
        }
        OrderItem all = written.get(0);
        return IntStream.range(0, outputs)
                .mapToObj(
                        output -> new OrderItem(position(output, all.expression()), all.descending(), all.nullsFirst()))
                .toList();
    }

    /** The key that means an output, which is counted from 0. */
    static SqlNode position(int output, SqlNode where) {
        return SqlLiteral.createExactNumeric(String.valueOf(output + 1), where.getParserPosition());
    }

    private static boolean isKey(SelectList.Item item, Scope scope) {
        SqlNode value = item.expression();
        return item.field() != null
                || (AggregateCalls.findIn(List.of(value)).isEmpty()
                        && !Trees.containsOutsideSubqueries(value, FunctionCall::hasWindow)
                        && scope.from().fields().stream().anyMatch(field -> GroupBinder.mentions(value, field)));
    }
}
