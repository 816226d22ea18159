package dev.asterism.spark.star;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.planner.BoundStarQuery;
import dev.asterism.planner.schema.StoredTable;
import dev.asterism.spark.type.SparkTypes;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.share.SharedState;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The tables that one task reads: its share of the fact, and whole dimensions. */
public final class TaskTables {
    /**
     * The table id of a task's share of the fact, to which no foreign key refers. The whole table may play another role,
     * under its own id.
     */
    public static final long FACT_SHARE = -1;

    private TaskTables() {}

    /** The star as the planner takes it. Each table is named for its role, and so is its arm. */
    public static List<BoundStarQuery.Role> roles(FlatRow row, SharedState state) {
        BitSet required = row.requiredRoles();
        return IntStream.range(0, row.roles().size())
                .mapToObj(place -> {
                    Role role = row.roles().get(place);
                    long id = role.table().id();
                    TableDefinition table = as(place == FlatRow.FACT ? FACT_SHARE : id, role.name(), role.table());
                    return new BoundStarQuery.Role(
                            new StoredTable(table, state.data(id)),
                            columns(row, place),
                            role.parent(),
                            role.relation(),
                            required.get(place));
                })
                .toList();
    }

    /** The ids of the tables that a plan reads whole. */
    public static Set<Long> dimensionsOf(PhysicalPlan plan) {
        Set<Long> ids = new HashSet<>();
        if (plan instanceof ScanExec scan && scan.tableId() != FACT_SHARE) {
            ids.add(scan.tableId());
        }
        plan.inputs().forEach(input -> ids.addAll(dimensionsOf(input)));
        return ids;
    }

    private static List<ColumnDefinition> columns(FlatRow row, int role) {
        return row.fields().stream()
                .filter(field -> field.role() == role)
                .map(field -> field.column()
                        .withType(SparkTypes.unlimited(field.column().type())))
                .toList();
    }

    private static TableDefinition as(long id, String name, TableDefinition table) {
        return new TableDefinition(
                id,
                table.schema(),
                name,
                table.columns(),
                table.keys(),
                table.foreignKeys(),
                table.checks(),
                table.comment(),
                table.nextColumnId(),
                table.sortColumnIds());
    }
}
