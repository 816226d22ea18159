package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.planner.schema.AttachedTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptCluster;

/** Reads some columns of a table in another database. */
public final class AttachedScanNode extends SourceNode<AttachedRead.Column> {
    public final AttachedTable table;

    public AttachedScanNode(RelOptCluster cluster, AttachedTable table, List<Definition<AttachedRead.Column>> columns) {
        super(cluster, columns);
        this.table = table;
    }

    /** Whether the other side finds every row in which this column equals a key. */
    public boolean canLookUp(Column key) {
        return columns.stream()
                .anyMatch(each -> each.column().equals(key) && each.value().agreement() != AttachedRead.Agreement.NONE);
    }

    /** For each index on the other side, its leading columns, as far as this scan reads them and can look them up. */
    public List<List<Column>> indexes() {
        Map<String, Column> keys = new HashMap<>();
        columns.stream()
                .filter(each -> each.value().agreement() != AttachedRead.Agreement.NONE)
                .forEach(each -> keys.put(each.value().name(), each.column()));
        return table.indexes().stream()
                .map(index -> index.columns().stream()
                        .takeWhile(keys::containsKey)
                        .map(keys::get)
                        .toList())
                .filter(leading -> !leading.isEmpty())
                .toList();
    }

    @Override
    public PlanNode reading(List<Definition<AttachedRead.Column>> others) {
        return new AttachedScanNode(getCluster(), table, others);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
