package dev.asterism.planner.schema;

import dev.asterism.executor.plan.WriteExec;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.stream.Stream;

/**
 * A table whose rows the caller supplies when a run opens, under the name {@code source}.
 *
 * @param oid that of a relation of {@code pg_catalog}, which its hidden column {@code tableoid} gives; else 0
 * @param keys the places of the columns by whose values the caller finds rows without reading the others
 * @param rows a guess
 */
public record SystemTable(
        String schema,
        String name,
        List<ColumnDefinition> columns,
        String source,
        long oid,
        List<Integer> keys,
        int rows)
        implements NamedRelation {
    /** How the source of a sequence's one row begins. The sequence's id follows. */
    public static final String SEQUENCE = "sequence.";

    public static final List<ColumnDefinition> SEQUENCE_COLUMNS = List.of(
            new ColumnDefinition(0, "last_value", DataType.BIGINT, false, null, null),
            new ColumnDefinition(1, "log_cnt", DataType.BIGINT, false, null, null),
            new ColumnDefinition(2, "is_called", DataType.BOOLEAN, false, null, null));

    public static final int UNKNOWN_ROWS = 1000;

    public SystemTable(String schema, String name, List<ColumnDefinition> columns) {
        this(schema, name, columns, schema + "." + name, 0, List.of(), UNKNOWN_ROWS);
    }

    static SystemTable of(NamedObject sequence) {
        return new SystemTable(
                sequence.schema(), sequence.name(), SEQUENCE_COLUMNS, SEQUENCE + sequence.id(), 0, List.of(), 1);
    }

    @Override
    public long id() {
        return NamedRelation.idOfName(source);
    }

    @Override
    public RelationName fullName() {
        return new RelationName(schema, name);
    }

    @Override
    public List<ColumnDefinition> definitions() {
        return columns;
    }

    public List<ColumnDefinition> withHiddenColumns() {
        return oid == 0
                ? columns
                : Stream.concat(
                                columns.stream(),
                                Stream.of(new ColumnDefinition(
                                        columns.size(), "tableoid", CatalogType.OID, false, null, null)))
                        .toList();
    }

    /** The rows of a write come as they are. Of any other table, a scan asks for some columns and passes its condition. */
    public boolean comesWhole() {
        return source.equals(WriteExec.ROWS);
    }
}
