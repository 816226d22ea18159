package dev.asterism.spark.table;

import dev.asterism.planner.limit.Limit;
import dev.asterism.spark.folder.CatalogOptions;
import dev.asterism.spark.folder.DriverDatabase;
import dev.asterism.spark.star.FlatRow;
import dev.asterism.spark.type.SparkTypes;
import dev.asterism.spark.write.StagedWrite;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.constraint.CatalogRules;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsTruncate;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.StructType;

/** A table that appears, with all its rows, in one commit. */
public final class NewTable implements StagedTable, SupportsWrite {
    private static final Set<String> KNOWN_PROPERTIES =
            Set.of(TableCatalog.PROP_COMMENT, TableCatalog.PROP_OWNER, TableCatalog.PROP_PROVIDER);

    private final TableDefinition draft;
    private final boolean replaces;
    private final StagedWrite write;

    /** With {@code replaces}, a table of that name is dropped in the same commit. */
    public NewTable(
            CatalogOptions options,
            RelationName name,
            Column[] columns,
            Transform[] partitions,
            Map<String, String> properties,
            boolean replaces) {
        options.requireWritable();
        Definitions.checkName(name.name());
        if (partitions.length > 0) {
            throw AsterismException.unsupported("a partitioned, bucketed or clustered table");
        }
        for (String property : properties.keySet()) {
            if (!KNOWN_PROPERTIES.contains(property)) {
                throw AsterismException.unsupported("the table property \"%s\"".formatted(property));
            }
        }
        this.draft = new TableDefinition(
                0,
                name.schema(),
                name.name(),
                define(columns),
                List.of(),
                List.of(),
                List.of(),
                properties.get(TableCatalog.PROP_COMMENT));
        this.replaces = replaces;
        this.write = new StagedWrite(options, draft);
        Catalog now = DriverDatabase.of(options).catalog(null);
        CatalogRules.check(now, addTo(now, draft.id()));
    }

    private static List<ColumnDefinition> define(Column[] columns) {
        Limit.COLUMNS.check(columns.length);
        List<ColumnDefinition> defined = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Column column : columns) {
            Definitions.checkName(column.name());
            DataType type = SparkTypes.forNewColumn(column.dataType());
            if (type == null) {
                throw AsterismException.unsupported("storing type %s, as in column \"%s\","
                        .formatted(column.dataType().sql(), column.name()));
            }
            if (!names.add(Catalog.fold(column.name()))) {
                throw new AsterismException(
                        SqlState.DUPLICATE_COLUMN,
                        "column \"%s\" is given twice; names match without regard to case".formatted(column.name()));
            }
            defined.add(new ColumnDefinition(
                    defined.size(), column.name(), type, column.nullable(), null, column.comment()));
        }
        return defined;
    }

    private Catalog addTo(Catalog catalog, long id) {
        Catalog rest =
                replaces ? Definitions.withoutTable(catalog, new RelationName(draft.schema(), draft.name())) : catalog;
        return rest.withTable(new TableDefinition(
                id, draft.schema(), draft.name(), draft.columns(), List.of(), List.of(), List.of(), draft.comment()));
    }

    @Override
    public String name() {
        return draft.schema() + "." + draft.name();
    }

    @Override
    @SuppressWarnings("deprecation")
    public StructType schema() {
        return FlatRow.of(draft).schema();
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_WRITE, TableCapability.TRUNCATE);
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
        return new SupportsTruncate() {
            @Override
            public WriteBuilder truncate() {
                return this;
            }

            @Override
            public Write build() {
                return write.tasks(() -> {});
            }
        };
    }

    @Override
    public void commitStagedChanges() {
        write.publish(replaces, (transaction, lease) -> {
            long id = lease.newTableId();
            transaction.changeCatalog(catalog -> addTo(catalog, id));
            return transaction.change(id);
        });
    }

    @Override
    public void abortStagedChanges() {
        write.end();
    }
}
