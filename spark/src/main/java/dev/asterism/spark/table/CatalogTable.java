package dev.asterism.spark.table;

import dev.asterism.spark.folder.CatalogOptions;
import dev.asterism.spark.folder.DriverDatabase;
import dev.asterism.spark.folder.Failures;
import dev.asterism.spark.scan.PushDownBuilder;
import dev.asterism.spark.star.FlatRow;
import dev.asterism.spark.type.SparkTypes;
import dev.asterism.spark.write.InsertBuilder;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.share.SharedState;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TruncatableTable;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * A table or a flat star. It holds no rows: each query finds them when it is optimized, so a DataFrame that was defined
 * earlier reads what is there now.
 */
public record CatalogTable(
        CatalogOptions options,
        RelationName relation,
        FlatRow row,
        @Nullable String comment) implements SupportsRead, SupportsWrite, TruncatableTable {
    @Override
    public String name() {
        return relation.schema() + "." + relation.name();
    }

    @Override
    public Column[] columns() {
        return row.fields().stream()
                .map(field -> Column.create(
                        field.name(),
                        SparkTypes.toSpark(field.column().type()),
                        row.isNullable(field),
                        field.column().comment(),
                        row.isStar() || options.snapshot() != null ? null : ColumnDefaults.of(field.column()),
                        null))
                .toArray(Column[]::new);
    }

    @Override
    @SuppressWarnings("deprecation")
    public StructType schema() {
        return row.schema();
    }

    @Override
    public Map<String, String> properties() {
        return comment == null ? Map.of() : Map.of(TableCatalog.PROP_COMMENT, comment);
    }

    /** What cannot be written to says so itself, with the reason. */
    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ, TableCapability.BATCH_WRITE, TableCapability.TRUNCATE);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap readOptions) {
        return Failures.reporting(() -> {
            SharedState state = DriverDatabase.of(options).stateOfQuery(options.snapshot());
            FlatRow latest = FlatRow.find(state.catalog(), relation)
                    .filter(found -> Arrays.asList(found.schema().fields())
                            .containsAll(List.of(row.schema().fields())))
                    .orElseThrow(() -> new AsterismException(
                            SqlState.WRITE_CONFLICT,
                            "\"%s\" was dropped or its columns changed after the query was defined".formatted(name())));
            return new PushDownBuilder(options, state, latest);
        });
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
        return insert(false);
    }

    @Override
    public boolean truncateTable() {
        insert(true).writeNoRows();
        return true;
    }

    private InsertBuilder insert(boolean overwrite) {
        Failures.run(options::requireWritable);
        if (row.isStar()) {
            throw Failures.reported(new AsterismException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "cannot write to star schema \"%s\"; write to its tables".formatted(name())));
        }
        return new InsertBuilder(options, row.fact(), overwrite);
    }
}
