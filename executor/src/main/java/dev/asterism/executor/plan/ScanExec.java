package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.storage.type.DataType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table. Columns are read late, so one that only the filter uses costs nothing above the scan.
 *
 * @param filter over this node's own channels
 */
public record ScanExec(
        long tableId,
        String tableName,
        List<ScanColumn> columns,
        @Nullable Expression filter) implements PhysicalPlan {

    /** A column by its id in the catalog. */
    public record ScanColumn(int id, String name, DataType type) implements Serializable {
        /** The id of the {@code BIGINT} pseudo-column that names each row to a delete. */
        public static final int ROW_ID = -1;

        /** The id of one that counts the table's rows from 0, in the order of a scan. Only a scan can give it. */
        public static final int POSITION = -2;

        public static boolean isPseudo(int id) {
            return id < 0;
        }
    }

    @Override
    public List<DataType> types() {
        return columns.stream().map(ScanColumn::type).toList();
    }

    @Override
    public List<PhysicalPlan> inputs() {
        return List.of();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
