package dev.asterism.spark;

import dev.asterism.spark.folder.CatalogOptions;
import dev.asterism.spark.folder.DriverDatabase;
import dev.asterism.spark.folder.Failures;
import dev.asterism.spark.star.FlatRow;
import dev.asterism.spark.table.CatalogTable;
import dev.asterism.spark.table.Definitions;
import dev.asterism.spark.table.NewTable;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.ViewDefinition;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.NamespaceAlreadyExistsException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * Shows Spark the tables and flat stars of an Asterism database. Name it in Spark's configuration:
 *
 * <pre>
 * spark.sql.catalog.lake          = dev.asterism.spark.AsterismCatalog
 * spark.sql.catalog.lake.path     = DIR
 * spark.sql.catalog.lake.snapshot = NAME    (to read while a server has the database open)
 * </pre>
 */
public final class AsterismCatalog implements StagingTableCatalog, SupportsNamespaces {
    private @Nullable String name;
    private @Nullable CatalogOptions options;

    @Override
    public void initialize(String name, CaseInsensitiveStringMap options) {
        this.name = name;
        this.options = Failures.reporting(() -> CatalogOptions.of(name, options));
    }

    @Override
    public String name() {
        return Objects.requireNonNull(name);
    }

    @Override
    public String[] defaultNamespace() {
        return new String[] {Catalog.DEFAULT_SCHEMA};
    }

    @Override
    public Identifier[] listTables(String[] namespace) throws NoSuchNamespaceException {
        Catalog catalog = catalog(options());
        String schema = requireSchema(catalog, namespace);
        return Stream.concat(
                        catalog.tables().stream().map(table -> new RelationName(table.schema(), table.name())),
                        catalog.views().stream()
                                .filter(view -> view.star() != null)
                                .map(view -> new RelationName(view.schema(), view.name())))
                .filter(relation -> Catalog.fold(relation.schema()).equals(Catalog.fold(schema)))
                .map(relation -> Identifier.of(new String[] {schema}, relation.name()))
                .toArray(Identifier[]::new);
    }

    @Override
    public boolean tableExists(Identifier table) {
        Catalog catalog = catalog(options());
        return findName(catalog, table)
                .flatMap(relation -> FlatRow.find(catalog, relation))
                .isPresent();
    }

    @Override
    public Table loadTable(Identifier table) throws NoSuchTableException {
        return load(options(), table);
    }

    /** {@code VERSION AS OF} names a snapshot. */
    @Override
    public Table loadTable(Identifier table, String version) throws NoSuchTableException {
        return load(options().withSnapshot(version), table);
    }

    @Override
    public Table loadTable(Identifier table, long timestamp) {
        throw Failures.unsupported("TIMESTAMP AS OF, in place of VERSION AS OF 'snapshot',");
    }

    private static Table load(CatalogOptions from, Identifier table) throws NoSuchTableException {
        Catalog catalog = catalog(from);
        RelationName given = findName(catalog, table).orElseThrow(() -> new NoSuchTableException(table));
        ViewDefinition view = catalog.findView(given.schema(), given.name()).orElse(null);
        if (view != null && view.star() == null) {
            throw Failures.unsupported("reading %s from Spark".formatted(view.describe()));
        }
        FlatRow row = FlatRow.find(catalog, given).orElseThrow(() -> new NoSuchTableException(table));
        return view == null
                ? new CatalogTable(
                        from,
                        new RelationName(given.schema(), row.fact().name()),
                        row,
                        row.fact().comment())
                : new CatalogTable(from, new RelationName(given.schema(), view.name()), row, view.comment());
    }

    @Override
    public Table createTable(Identifier table, Column[] columns, Transform[] partitions, Map<String, String> properties)
            throws TableAlreadyExistsException, NoSuchNamespaceException {
        stageCreate(table, columns, partitions, properties).commitStagedChanges();
        try {
            return loadTable(table);
        } catch (NoSuchTableException e) {
            throw new IllegalStateException("table " + table + " was dropped as soon as it was made", e);
        }
    }

    @Override
    public StagedTable stageCreate(
            Identifier table, Column[] columns, Transform[] partitions, Map<String, String> properties)
            throws TableAlreadyExistsException, NoSuchNamespaceException {
        if (tableExists(table)) {
            throw new TableAlreadyExistsException(table);
        }
        return stage(table, columns, partitions, properties, false);
    }

    @Override
    public StagedTable stageReplace(
            Identifier table, Column[] columns, Transform[] partitions, Map<String, String> properties)
            throws NoSuchTableException, NoSuchNamespaceException {
        if (!tableExists(table)) {
            throw new NoSuchTableException(table);
        }
        return stage(table, columns, partitions, properties, true);
    }

    @Override
    public StagedTable stageCreateOrReplace(
            Identifier table, Column[] columns, Transform[] partitions, Map<String, String> properties)
            throws NoSuchNamespaceException {
        return stage(table, columns, partitions, properties, true);
    }

    private StagedTable stage(
            Identifier table,
            Column[] columns,
            Transform[] partitions,
            Map<String, String> properties,
            boolean replaces)
            throws NoSuchNamespaceException {
        RelationName relation = new RelationName(requireSchema(catalog(options()), table.namespace()), table.name());
        return Failures.reporting(() -> new NewTable(options(), relation, columns, partitions, properties, replaces));
    }

    @Override
    public boolean dropTable(Identifier table) {
        Optional<RelationName> relation = findName(catalog(options()), table).filter(found -> tableExists(table));
        relation.ifPresent(found -> change(true, catalog -> Definitions.withoutTable(catalog, found)));
        return relation.isPresent();
    }

    @Override
    public boolean purgeTable(Identifier table) {
        return dropTable(table);
    }

    @Override
    public Table alterTable(Identifier table, TableChange... changes) {
        throw Failures.unsupported("ALTER TABLE from Spark");
    }

    @Override
    public void renameTable(Identifier from, Identifier to) {
        throw Failures.unsupported("renaming a table from Spark");
    }

    @Override
    public String[][] listNamespaces() {
        Catalog catalog = catalog(options());
        return catalog.schemas().stream()
                .filter(schema -> !Definitions.isReserved(catalog, schema))
                .map(schema -> new String[] {schema})
                .toArray(String[][]::new);
    }

    @Override
    public String[][] listNamespaces(String[] namespace) throws NoSuchNamespaceException {
        if (namespace.length == 0) {
            return listNamespaces();
        }
        requireSchema(catalog(options()), namespace);
        return new String[0][];
    }

    @Override
    public Map<String, String> loadNamespaceMetadata(String[] namespace) throws NoSuchNamespaceException {
        requireSchema(catalog(options()), namespace);
        return Map.of();
    }

    @Override
    public void createNamespace(String[] namespace, Map<String, String> metadata)
            throws NamespaceAlreadyExistsException {
        if (namespaceExists(namespace)) {
            throw new NamespaceAlreadyExistsException(namespace);
        }
        if (namespace.length > 1 || Definitions.isReserved(catalog(options()), namespace[0])) {
            throw Failures.unsupported("a schema named \"%s\"".formatted(String.join(".", namespace)));
        }
        Failures.run(() -> Definitions.checkName(namespace[0]));
        for (String property : metadata.keySet()) {
            if (!property.equals(SupportsNamespaces.PROP_OWNER)) {
                throw Failures.unsupported("the schema property \"%s\"".formatted(property));
            }
        }
        change(false, catalog -> catalog.withSchema(namespace[0]));
    }

    @Override
    public void alterNamespace(String[] namespace, NamespaceChange... changes) {
        throw Failures.unsupported("ALTER NAMESPACE");
    }

    @Override
    public boolean dropNamespace(String[] namespace, boolean cascade) throws NoSuchNamespaceException {
        String schema = requireSchema(catalog(options()), namespace);
        if (cascade && listTables(namespace).length > 0) {
            throw Failures.unsupported("dropping a schema together with its tables from Spark");
        }
        if (schema.equals(Catalog.DEFAULT_SCHEMA)) {
            throw Failures.unsupported("dropping the default schema from Spark");
        }
        change(false, catalog -> catalog.withoutSchema(schema));
        return true;
    }

    private void change(boolean removesRows, UnaryOperator<Catalog> change) {
        Failures.run(() -> {
            try (DriverDatabase.Lease lease = DriverDatabase.of(options()).lease(options())) {
                lease.commit(removesRows, transaction -> transaction.changeCatalog(change));
            }
        });
    }

    private CatalogOptions options() {
        return Objects.requireNonNull(options);
    }

    private static Catalog catalog(CatalogOptions from) {
        return Failures.reporting(() -> DriverDatabase.of(from).catalog(from.snapshot()));
    }

    private static Optional<RelationName> findName(Catalog catalog, Identifier table) {
        return findSchema(catalog, table.namespace()).map(schema -> new RelationName(schema, table.name()));
    }

    private static String requireSchema(Catalog catalog, String[] namespace) throws NoSuchNamespaceException {
        return findSchema(catalog, namespace).orElseThrow(() -> new NoSuchNamespaceException(namespace));
    }

    /** A name with no schema is in the default one. */
    private static Optional<String> findSchema(Catalog catalog, String[] namespace) {
        return namespace.length > 1
                ? Optional.empty()
                : catalog.findSchema(namespace.length == 0 ? Catalog.DEFAULT_SCHEMA : namespace[0])
                        .filter(schema -> !Definitions.isReserved(catalog, schema));
    }
}
