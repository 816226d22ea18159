package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.type.DataType;
import java.util.List;

/** Has a scan that is already in a plan give one of the pseudo-columns of {@link ScanExec.ScanColumn} as well. */
final class PseudoColumns {
    private PseudoColumns() {}

    static ScanNode add(ScanNode scan, int id, Column column) {
        ColumnDefinition pseudo = new ColumnDefinition(
                id, id == ScanExec.ScanColumn.ROW_ID ? "$row" : "$position", DataType.BIGINT, false, null, null);
        return new ScanNode(
                scan.getCluster(), scan.table, Columns.concat(scan.columns, List.of(new Definition<>(column, pseudo))));
    }
}
