package dev.asterism.jdbc.metadata;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.result.ColumnsMetaData;
import dev.asterism.jdbc.value.TypeFacts;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists primary, unique and foreign keys, in the specification's shape and order. */
final class KeyListings {
    static final String ROW_IDENTIFIER_COLUMNS = "SCOPE:short COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int "
            + "BUFFER_LENGTH:int DECIMAL_DIGITS:short PSEUDO_COLUMN:short";
    private static final String CATALOG = ColumnsMetaData.CATALOG;
    private static final String PRIMARY_KEY = "PRIMARY KEY";

    /** The tables that a call asks about, and perhaps the one key of theirs that matters. A null part matches all. */
    record Tables(
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table,
            @Nullable String key) {
        static final Tables ALL = new Tables(null, null, null);

        /** Past this many keys, one query for all is quicker than a query for each. */
        private static final int FEW_KEYS = 100;

        Tables(@Nullable String catalog, @Nullable String schema, @Nullable String table) {
            this(catalog, schema, table, null);
        }

        CatalogQuery references() {
            return new CatalogQuery("referential_constraints")
                    .named("constraint_schema", schema)
                    .named("table_name", table);
        }

        /** Unless one table is named, only the keys that a column of some rows names are asked for. */
        List<Tables> narrowedTo(List<CatalogRow> rows, String column) {
            List<String> keys =
                    rows.stream().map(row -> row.text(column)).distinct().toList();
            if (!keys.isEmpty() && (table != null || keys.size() > FEW_KEYS)) {
                return List.of(this);
            }
            return keys.stream()
                    .map(name -> new Tables(catalog, schema, null, name))
                    .toList();
        }

        CatalogQuery query(String view) {
            return new CatalogQuery(view)
                    .in(catalog)
                    .named("table_schema", schema)
                    .named("table_name", table)
                    .named(view.equals("index_columns") ? "index_name" : "constraint_name", key);
        }
    }

    /** A key, with its rows of {@code key_column_usage} or {@code index_columns} in order. */
    private record Key(String schema, String table, String name, String type, List<CatalogRow> columns) {}

    private final Session session;

    KeyListings(Session session) {
        this.session = session;
    }

    Listing primaryKeys(Tables tables) throws SQLException {
        Listing listing = new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:short PK_NAME");
        for (Key key : keys(tables, PRIMARY_KEY)) {
            for (CatalogRow column : key.columns()) {
                listing.add(
                        CATALOG,
                        key.schema(),
                        key.table(),
                        column.text("column_name"),
                        column.number("ordinal_position"),
                        key.name());
            }
        }
        return listing.orderBy("TABLE_SCHEM", "TABLE_NAME", "COLUMN_NAME");
    }

    Listing indexes(Tables tables, boolean uniqueOnly) throws SQLException {
        Listing listing = new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE:boolean INDEX_QUALIFIER "
                + "INDEX_NAME TYPE:short ORDINAL_POSITION:short COLUMN_NAME ASC_OR_DESC CARDINALITY:long PAGES:long "
                + "FILTER_CONDITION");
        for (CatalogRow column : tables.query("index_columns").run(session)) {
            boolean unique = column.text("is_unique").equals("YES");
            if (unique || !uniqueOnly) {
                listing.add(
                        CATALOG,
                        column.text("table_schema"),
                        column.text("table_name"),
                        !unique,
                        null,
                        column.text("index_name"),
                        DatabaseMetaData.tableIndexOther,
                        column.number("ordinal_position"),
                        column.text("column_name"),
                        "A");
            }
        }
        return listing.orderBy("NON_UNIQUE", "INDEX_NAME", "ORDINAL_POSITION");
    }

    Listing bestRowIdentifier(Tables tables) throws SQLException {
        Listing listing = new Listing(ROW_IDENTIFIER_COLUMNS);
        for (Key key : keys(tables, PRIMARY_KEY)) {
            for (CatalogRow member : key.columns()) {
                String name = member.text("column_name");
                CatalogQuery query = new Tables(null, key.schema(), key.table())
                        .query("columns")
                        .named("column_name", name);
                for (CatalogRow column : query.run(session)) {
                    ColumnType type = TypeListings.typeOf(column);
                    listing.add(
                            DatabaseMetaData.bestRowSession,
                            name,
                            type.kind().jdbcType(),
                            TypeFacts.name(type),
                            TypeFacts.precision(type),
                            null,
                            TypeFacts.scale(type),
                            DatabaseMetaData.bestRowNotPseudo);
                }
            }
        }
        return listing;
    }

    /** The foreign keys from some tables to others, not yet sorted. */
    Listing foreignKeys(Tables parents, Tables children) throws SQLException {
        Listing listing = new Listing("PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT "
                + "FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ:short UPDATE_RULE:short DELETE_RULE:short FK_NAME "
                + "PK_NAME DEFERRABILITY:short");
        if (!CatalogQuery.isOurs(parents.catalog()) || !CatalogQuery.isOurs(children.catalog())) {
            return listing;
        }
        List<CatalogRow> references = references(parents, children);
        // The name of a unique key is unique in its schema, and that of a foreign key in its table.
        Map<List<String>, Key> parentKeys = new HashMap<>();
        for (Tables some : parents.narrowedTo(references, "unique_constraint_name")) {
            referableKeys(some).forEach(key -> parentKeys.putIfAbsent(List.of(key.schema(), key.name()), key));
        }
        Map<List<String>, Key> childKeys = new HashMap<>();
        for (Tables some : children.narrowedTo(references, "constraint_name")) {
            keys(some, "FOREIGN KEY")
                    .forEach(key -> childKeys.put(List.of(key.schema(), key.table(), key.name()), key));
        }
        for (CatalogRow reference : references) {
            Key child = childKeys.get(List.of(
                    reference.text("constraint_schema"),
                    reference.text("table_name"),
                    reference.text("constraint_name")));
            Key parent = parentKeys.get(Arrays.asList(
                    reference.optional("unique_constraint_schema"), reference.optional("unique_constraint_name")));
            if (child == null || parent == null) {
                continue;
            }
            for (CatalogRow column : child.columns()) {
                CatalogRow target = parent.columns().get(column.number("position_in_unique_constraint") - 1);
                listing.add(
                        CATALOG,
                        parent.schema(),
                        parent.table(),
                        target.text("column_name"),
                        CATALOG,
                        child.schema(),
                        child.table(),
                        column.text("column_name"),
                        column.number("ordinal_position"),
                        rule(reference.text("update_rule")),
                        rule(reference.text("delete_rule")),
                        child.name(),
                        parent.name(),
                        DatabaseMetaData.importedKeyNotDeferrable);
            }
        }
        return listing;
    }

    /** Rows of {@code referential_constraints}, asked for by whichever side is one table. */
    private List<CatalogRow> references(Tables parents, Tables children) throws SQLException {
        if (children.table() != null || parents.table() == null) {
            return children.references().run(session);
        }
        List<CatalogRow> references = new ArrayList<>();
        for (Key key : referableKeys(parents)) {
            references.addAll(children.references()
                    .named("unique_constraint_schema", key.schema())
                    .named("unique_constraint_name", key.name())
                    .run(session));
        }
        return references;
    }

    /** The primary and unique keys, and the unique indexes that are none of those. */
    private Collection<Key> referableKeys(Tables tables) throws SQLException {
        Map<List<String>, Key> byName = new LinkedHashMap<>();
        keys(tables, PRIMARY_KEY, "UNIQUE").forEach(key -> byName.put(List.of(key.schema(), key.name()), key));
        uniqueIndexes(tables).forEach(key -> byName.putIfAbsent(List.of(key.schema(), key.name()), key));
        return byName.values();
    }

    private static int rule(String action) {
        return switch (action) {
            case "CASCADE" -> DatabaseMetaData.importedKeyCascade;
            case "SET NULL" -> DatabaseMetaData.importedKeySetNull;
            case "SET DEFAULT" -> DatabaseMetaData.importedKeySetDefault;
            case "RESTRICT" -> DatabaseMetaData.importedKeyRestrict;
            default -> DatabaseMetaData.importedKeyNoAction;
        };
    }

    private List<Key> keys(Tables tables, String... types) throws SQLException {
        Map<List<String>, List<CatalogRow>> columns = tables.query("key_column_usage").run(session).stream()
                .sorted(Comparator.comparingInt(column -> column.number("ordinal_position")))
                .collect(Collectors.groupingBy(KeyListings::identity));
        return tables.query("table_constraints").run(session).stream()
                .map(row -> new Key(
                        row.text("table_schema"),
                        row.text("table_name"),
                        row.text("constraint_name"),
                        row.text("constraint_type"),
                        columns.getOrDefault(identity(row), List.of())))
                .filter(key -> Arrays.asList(types).contains(key.type())
                        && !key.columns().isEmpty())
                .toList();
    }

    private List<Key> uniqueIndexes(Tables tables) throws SQLException {
        Map<List<String>, List<CatalogRow>> columns = tables.query("index_columns").run(session).stream()
                .filter(column -> column.text("is_unique").equals("YES"))
                .sorted(Comparator.comparingInt(column -> column.number("ordinal_position")))
                .collect(Collectors.groupingBy(column ->
                        List.of(column.text("table_schema"), column.text("table_name"), column.text("index_name"))));
        List<Key> keys = new ArrayList<>();
        columns.forEach((name, rows) -> keys.add(new Key(name.get(0), name.get(1), name.get(2), "UNIQUE", rows)));
        return keys;
    }

    private static List<String> identity(CatalogRow row) {
        return List.of(row.text("table_schema"), row.text("table_name"), row.text("constraint_name"));
    }
}
