package dev.asterism.planner.schema;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import java.util.List;
import org.apache.calcite.rel.RelReferentialConstraint;
import org.apache.calcite.rel.RelReferentialConstraintImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.IntPair;
import org.jspecify.annotations.Nullable;

/** A relation as a table of Calcite's, which {@link #unwrap} gives back. */
final class CalciteTable extends AbstractTable {
    private final NamedRelation relation;
    private final Catalog catalog;

    CalciteTable(NamedRelation relation, Catalog catalog) {
        this.relation = relation;
        this.catalog = catalog;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
        RelDataTypeFactory.Builder row = types.builder();
        relation.definitions()
                .forEach(column ->
                        row.add(column.name(), TypeMapping.toRelType(types, column.type(), column.nullable())));
        return row.build();
    }

    /** Calcite relies on keys, so it is told only of those that are enforced, and of no unique key that allows NULL. */
    @Override
    public Statistic getStatistic() {
        if (!(relation instanceof StoredTable stored)) {
            return relation instanceof AttachedTable attached
                    ? Statistics.of(attached.rows(), null)
                    : Statistics.UNKNOWN;
        }
        TableDefinition table = stored.definition();
        List<ImmutableBitSet> keys = table.keys().stream()
                .filter(key -> key.rejectsDuplicates()
                        && key.columnIds().stream()
                                .noneMatch(id -> table.column(id).nullable()))
                .map(key -> ImmutableBitSet.of(positions(table, key.columnIds())))
                .toList();
        List<RelReferentialConstraint> foreignKeys = table.foreignKeys().stream()
                .filter(ForeignKeyDefinition::enforced)
                .map(key -> reference(table, key))
                .toList();
        return Statistics.of((double) stored.data().rowCount(), keys, foreignKeys, List.of());
    }

    @Override
    public Schema.TableType getJdbcTableType() {
        if (relation instanceof StoredView view) {
            return view.definition().star() == null ? Schema.TableType.VIEW : Schema.TableType.STAR;
        }
        return relation instanceof StoredTable
                ? Schema.TableType.TABLE
                : relation instanceof SystemTable ? Schema.TableType.SYSTEM_VIEW : Schema.TableType.FOREIGN_TABLE;
    }

    @Override
    public <C> @Nullable C unwrap(Class<C> wanted) {
        return wanted.isInstance(relation) ? wanted.cast(relation) : super.unwrap(wanted);
    }

    private RelReferentialConstraint reference(TableDefinition child, ForeignKeyDefinition key) {
        TableDefinition parent = catalog.table(key.parentTableId());
        return RelReferentialConstraintImpl.of(
                List.of(child.schema(), child.name()),
                List.of(parent.schema(), parent.name()),
                IntPair.zip(positions(child, key.columnIds()), positions(parent, key.parentColumnIds())));
    }

    private static List<Integer> positions(TableDefinition table, List<Integer> columnIds) {
        return columnIds.stream().map(table::position).toList();
    }
}
