package dev.asterism.calcite;

import com.google.common.base.Suppliers;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** A table, a view or a star. Its columns and its statistics are read when Calcite first asks for them. */
final class AsterismTable extends AbstractTable implements TranslatableTable {
    private final AsterismConvention convention;
    private final String schema;
    private final String name;
    private final boolean view;
    private final Supplier<List<Column>> columns;
    private final Supplier<Statistic> statistic;

    AsterismTable(AsterismConvention convention, String schema, String name, boolean view) {
        this.convention = convention;
        this.schema = schema;
        this.name = name;
        this.view = view;
        columns = Suppliers.memoize(() -> convention.database().call(this::readColumns));
        statistic = Suppliers.memoize(() -> view
                ? Statistics.UNKNOWN
                : convention
                        .database()
                        .call(connection -> Statistics.of(readRowCount(connection), readKeys(connection), null, null)));
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
        RelDataTypeFactory.Builder row = types.builder();
        columns.get().forEach(column -> row.add(column.name(), column.typeIn(types)));
        return row.build();
    }

    @Override
    public Statistic getStatistic() {
        return statistic.get();
    }

    @Override
    public Schema.TableType getJdbcTableType() {
        return view ? Schema.TableType.VIEW : Schema.TableType.TABLE;
    }

    @Override
    public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
        RelOptCluster cluster = context.getCluster();
        return new AsterismScan(cluster, cluster.traitSetOf(convention), table, this);
    }

    Select select(String alias) {
        Sql table = Sql.of("%s.%s AS %s", Sql.name(schema), Sql.name(name), Sql.of(alias));
        return Select.from(
                table,
                columns.get().stream().map(column -> column.readFrom(alias)).toList());
    }

    private List<Column> readColumns(Connection connection) throws SQLException {
        List<Column> found = new ArrayList<>();
        try (ResultSet rows =
                connection.getMetaData().getColumns(null, Database.exactly(schema), Database.exactly(name), "%")) {
            while (rows.next()) {
                found.add(Column.of(rows));
            }
        }
        return found;
    }

    private @Nullable Double readRowCount(Connection connection) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(
                "SELECT row_count FROM information_schema.table_sizes WHERE table_schema = ? AND table_name = ?")) {
            query.setString(1, schema);
            query.setString(2, name);
            try (ResultSet rows = query.executeQuery()) {
                return rows.next() ? rows.getDouble(1) : null;
            }
        }
    }

    /** Only enforced keys have an index. Calcite drops aggregates on the strength of a key, so each must hold as it sees it. */
    private List<ImmutableBitSet> readKeys(Connection connection) throws SQLException {
        List<String> names = columns.get().stream().map(Column::name).toList();
        Map<String, List<Integer>> indexes = new LinkedHashMap<>();
        try (ResultSet rows = connection.getMetaData().getIndexInfo(null, schema, name, true, false)) {
            while (rows.next()) {
                indexes.computeIfAbsent(rows.getString("INDEX_NAME"), index -> new ArrayList<>())
                        .add(names.indexOf(rows.getString("COLUMN_NAME")));
            }
        }
        return indexes.values().stream()
                .filter(key -> key.stream()
                        .allMatch(at -> at >= 0 && columns.get().get(at).staysUnique()))
                .map(ImmutableBitSet::of)
                .toList();
    }
}
