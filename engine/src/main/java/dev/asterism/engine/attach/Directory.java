package dev.asterism.engine.attach;

import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.planner.schema.AttachedTable;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads another database's names through its driver's metadata. Names match without regard to case. Where tables are
 * in catalogs and there are no schemas, as in MySQL, a schema here means a catalog.
 */
final class Directory {
    private final Connection connection;
    private final DatabaseMetaData metadata;
    private final boolean byCatalog;

    Directory(Connection connection) throws SQLException {
        this.connection = connection;
        this.metadata = connection.getMetaData();
        this.byCatalog = !metadata.supportsSchemasInDataManipulation() && metadata.supportsCatalogsInDataManipulation();
    }

    @Nullable
    String findSchema(String written) throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet schemas = byCatalog ? metadata.getCatalogs() : metadata.getSchemas()) {
            while (schemas.next()) {
                names.add(schemas.getString(byCatalog ? "TABLE_CAT" : "TABLE_SCHEM"));
            }
        }
        return match(written, names);
    }

    /** With no schema, it looks in the one that the connection starts in. */
    @Nullable
    TableName findTable(@Nullable String writtenSchema, String written, Dialect dialect) throws SQLException {
        String schema = schema(writtenSchema);
        String name = writtenSchema != null && schema == null ? null : match(written, tableNames(schema));
        return name == null ? null : new TableName(schema, name, dialect.quote(connection));
    }

    /** The columns of each table and view of a schema. */
    Map<String, List<AttachedRead.Column>> tables(@Nullable String writtenSchema, Dialect dialect, Questions questions)
            throws SQLException {
        String schema = schema(writtenSchema);
        Map<String, List<AttachedRead.Column>> tables = new TreeMap<>();
        if (writtenSchema != null && schema == null) {
            return tables;
        }
        Map<String, List<RemoteColumn>> columns = dialect.describeAll(questions, schema);
        for (String name : tableNames(schema)) {
            tables.put(
                    name,
                    columns.getOrDefault(name, List.of()).stream()
                            .map(RemoteColumn::here)
                            .toList());
        }
        return tables;
    }

    /** The columns that the driver lists for one table of a schema, or for all, by table. */
    Map<String, List<RemoteColumn>> columns(@Nullable String schema, @Nullable String table, ColumnTypes types)
            throws SQLException {
        Map<String, List<RemoteColumn>> tables = new LinkedHashMap<>();
        try (ResultSet rows = metadata.getColumns(
                catalog(schema), schemaPattern(schema), table == null ? "%" : pattern(table), "%")) {
            while (rows.next()) {
                tables.computeIfAbsent(rows.getString("TABLE_NAME"), first -> new ArrayList<>())
                        .add(types.map(new ColumnTypes.Described(
                                rows.getString("COLUMN_NAME"),
                                rows.getInt("DATA_TYPE"),
                                String.valueOf(rows.getString("TYPE_NAME")),
                                rows.getInt("COLUMN_SIZE"),
                                rows.getInt("DECIMAL_DIGITS"))));
            }
        }
        return tables;
    }

    /** The indexes that cover every row; none if the driver will not tell, as some will not for a view. */
    List<AttachedTable.Index> indexes(TableName table) {
        Map<String, AttachedTable.Index> indexes = new LinkedHashMap<>();
        try (ResultSet rows = metadata.getIndexInfo(
                catalog(table.schema()), byCatalog ? null : table.schema(), table.name(), false, true)) {
            while (rows.next()) {
                boolean unique = !rows.getBoolean("NON_UNIQUE");
                String name = rows.getString("INDEX_NAME");
                String column = rows.getString("COLUMN_NAME");
                if (name != null && rows.getString("FILTER_CONDITION") == null) {
                    indexes.computeIfAbsent(name, first -> new AttachedTable.Index(new ArrayList<>(), unique))
                            .columns()
                            .add(Objects.requireNonNullElse(column, ""));
                }
            }
        } catch (SQLException untold) {
            return List.of();
        }
        return List.copyOf(indexes.values());
    }

    List<String> tableNames(@Nullable String schema) throws SQLException {
        List<String> names = new ArrayList<>();
        // A connection to MySQL may start in no database. The driver would then list the tables of all.
        if (byCatalog && schema == null) {
            return names;
        }
        try (ResultSet tables = metadata.getTables(catalog(schema), schemaPattern(schema), "%", null)) {
            while (tables.next()) {
                String name = tables.getString("TABLE_NAME");
                if (String.valueOf(tables.getString("TABLE_TYPE")).matches("(?i).*(TABLE|VIEW|SYNONYM)")) {
                    names.add(name);
                }
            }
        }
        return names;
    }

    private @Nullable String schema(@Nullable String written) throws SQLException {
        if (written != null) {
            return findSchema(written);
        }
        String current = byCatalog ? connection.getCatalog() : connection.getSchema();
        return current == null || current.isEmpty() ? null : current;
    }

    private @Nullable String catalog(@Nullable String schema) throws SQLException {
        return byCatalog ? schema : connection.getCatalog();
    }

    private @Nullable String schemaPattern(@Nullable String schema) throws SQLException {
        return byCatalog || schema == null ? null : pattern(schema);
    }

    private String pattern(String name) throws SQLException {
        String escape = metadata.getSearchStringEscape();
        return escape == null || escape.isEmpty()
                ? name
                : name.replace(escape, escape + escape)
                        .replace("_", escape + "_")
                        .replace("%", escape + "%");
    }

    /** Of several names that differ only in case, the exact one. */
    private static @Nullable String match(String written, List<String> names) {
        if (names.contains(written)) {
            return written;
        }
        String folded = Catalog.fold(written);
        List<String> matches = names.stream()
                .filter(name -> Catalog.fold(name).equals(folded))
                .distinct()
                .toList();
        if (matches.size() > 1) {
            throw new AsterismException(
                    SqlState.AMBIGUOUS_ALIAS,
                    "\"%s\" may mean \"%s\" or \"%s\" in the attached database; spell it as one of them"
                            .formatted(written, matches.get(0), matches.get(1)));
        }
        return matches.isEmpty() ? null : matches.get(0);
    }
}
