package dev.asterism.planner.schema;

import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.syntax.Names;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.ObjectDefinition;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.Wrapper;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.Named;
import org.jspecify.annotations.Nullable;

/** Finds what a session's names mean in its {@link DatabaseSchema}. Queries and definitions have no other way to. */
public final class SearchPath {
    /** The name by which each session knows the schema of its own temporary tables. */
    public static final String TEMPORARY = "pg_temp";

    private static final String SYSTEM_PREFIX = "pg_";

    private final Schema root;
    private final Snapshot snapshot;
    private final Catalog catalog;
    private final List<String> schemas;
    private final @Nullable String temporarySchema;

    /** The temporary schema is null if the session has never made a temporary table. Those of other sessions are hidden. */
    public SearchPath(
            Snapshot snapshot,
            List<String> schemas,
            @Nullable String temporarySchema,
            SystemTables systemTables,
            AttachedTables attached) {
        this.root = DatabaseSchema.of(
                snapshot, name -> !isTemporary(name) || name.equals(temporarySchema), systemTables, attached);
        this.snapshot = snapshot;
        this.catalog = snapshot.catalog();
        this.schemas = schemas;
        this.temporarySchema = temporarySchema;
    }

    /** For the stored expressions of tables, which name the schema of all that they use, and read no rows. */
    public static SearchPath over(Catalog catalog) {
        Snapshot definitions = new Snapshot() {
            @Override
            public Catalog catalog() {
                return catalog;
            }

            @Override
            public TableData data(long tableId) {
                throw AsterismException.unsupported("reading a table from an expression of another");
            }

            @Override
            public void close() {}
        };
        return new SearchPath(
                definitions, List.of(Catalog.DEFAULT_SCHEMA), null, SystemTables.NONE, AttachedTables.NONE);
    }

    public static boolean isTemporary(String schema) {
        return (Catalog.fold(schema) + "_").startsWith(TEMPORARY + "_");
    }

    Schema root() {
        return root;
    }

    public Catalog catalog() {
        return catalog;
    }

    /** Where new things go: the first schema of the path that exists, or else its first. Empty if the path is. */
    public String defaultSchema() {
        return schemas.stream()
                .filter(schema -> findSchema(schema).isPresent())
                .findFirst()
                .orElse(schemas.isEmpty() ? "" : schemas.get(0));
    }

    /** The schemas in which a name is looked for, in order. Temporary tables and then {@code pg_catalog} come first, unless the path places them. */
    public List<String> schemasFor(QualifiedName name) {
        // No other name can be one of pg_catalog's, which therefore need not be defined for it.
        boolean mayBeSystem = name.name().regionMatches(true, 0, SYSTEM_PREFIX, 0, SYSTEM_PREFIX.length());
        return name.schema() == null
                ? withTemporary(mayBeSystem ? withCatalog() : schemas, true)
                : withTemporary(List.of(name.schema()), false);
    }

    /** The whole path, perhaps with the schemas that are searched unasked. */
    public List<String> schemas(boolean implicit) {
        return withTemporary(implicit ? withCatalog() : schemas, implicit);
    }

    private List<String> withCatalog() {
        return schemas.stream().anyMatch(SystemTables.PG_CATALOG::equalsIgnoreCase)
                ? schemas
                : Stream.concat(Stream.of(SystemTables.PG_CATALOG), schemas.stream())
                        .toList();
    }

    private List<String> withTemporary(List<String> named, boolean unasked) {
        String temporary = temporarySchema;
        if (temporary == null) {
            return named;
        }
        List<String> searched = new ArrayList<>();
        named.forEach(schema -> searched.add(Names.same(schema, TEMPORARY) ? temporary : schema));
        if (unasked && !searched.contains(temporary)) {
            searched.add(0, temporary);
        }
        return searched;
    }

    /** The named objects of one kind that a name may mean, in the order of the path. */
    public List<NamedObject> findObjects(Class<? extends ObjectDefinition> kind, QualifiedName name) {
        List<NamedObject> found = new ArrayList<>();
        for (String schema : schemasFor(name)) {
            if (!isTemporary(schema) || schema.equals(temporarySchema)) {
                found.addAll(catalog.findObjects(kind, schema, name.name()));
            }
        }
        return found;
    }

    /** A sequence as the table of one row that tells how far it has come. */
    public Optional<SystemTable> findSequenceRow(QualifiedName name) {
        return findObjects(SequenceDefinition.class, name).stream().findFirst().map(SystemTable::of);
    }

    public NamedObject sequence(QualifiedName name) {
        return findObjects(SequenceDefinition.class, name).stream()
                .findFirst()
                .orElseThrow(() -> findOwn(name).isPresent()
                        ? new AsterismException(SqlState.WRONG_OBJECT_TYPE, "\"%s\" is not a sequence".formatted(name))
                        : new AsterismException(
                                SqlState.UNDEFINED_TABLE, "sequence \"%s\" does not exist".formatted(name)));
    }

    /** The schema that looking a sequence up looks into: the one that is named, or else the one that has it. */
    public Optional<String> schemaOfSequence(QualifiedName name) {
        return findObjects(SequenceDefinition.class, name).stream()
                .findFirst()
                .map(NamedObject::schema)
                .or(() -> Optional.ofNullable(name.schema()));
    }

    /** Nothing permanent may depend on what is temporary. */
    public void refuseTemporary(List<Long> used, String user) {
        used.stream()
                .flatMap(id -> catalog.find(id).stream())
                .filter(each -> isTemporary(each.schema()))
                .findFirst()
                .ifPresent(each -> {
                    throw AsterismException.unsupported(
                            "%s that depends on the temporary %s".formatted(user, each.describe()));
                });
    }

    /** A schema's name as it was spelled when it was made. */
    public Optional<String> findSchema(String name) {
        return Optional.ofNullable(root.subSchemas().getIgnoreCase(name)).map(Named::name);
    }

    /** A relation of this database. No other database is asked. */
    public Optional<NamedRelation> findOwn(QualifiedName name) {
        for (String schema : schemasFor(name)) {
            Optional<NamedRelation> found =
                    catalog.findAttachment(schema).isPresent() ? Optional.empty() : find(List.of(schema), name.name());
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    /** A relation of this database, or of one that is attached. */
    public Optional<NamedRelation> find(QualifiedName name) {
        return findOwn(name)
                .or(() -> attachmentsFor(name)
                        .map(database -> find(List.of(database.name()), name.name()))
                        .filter(Optional::isPresent)
                        .findFirst()
                        .orElse(Optional.empty()));
    }

    /** A relation below some schemas, each within the one before. */
    public Optional<NamedRelation> find(List<String> schemas, String name) {
        Schema schema = root;
        for (String part : schemas) {
            schema = schema == null ? null : Lookup.get(schema.subSchemas(), part, false);
        }
        Table table = schema == null ? null : Lookup.get(schema.tables(), name, false);
        return table instanceof Wrapper wrapper ? wrapper.maybeUnwrap(NamedRelation.class) : Optional.empty();
    }

    /** The table that has the rows of a materialized view which is no rollup. */
    public StoredTable rowsOf(Materialization stored) {
        return new StoredTable(catalog.table(stored.tableId()), snapshot.data(stored.tableId()));
    }

    /** The attached database that a name points into, unless a temporary table hides that. */
    public Optional<AttachmentDefinition> findAttachment(QualifiedName name) {
        return attachmentsFor(name).findFirst().filter(database -> findOwn(name).isEmpty());
    }

    private Stream<AttachmentDefinition> attachmentsFor(QualifiedName name) {
        return schemasFor(name).stream()
                .map(catalog::findAttachment)
                .filter(Optional::isPresent)
                .map(Optional::orElseThrow);
    }

    /** Says that a name means nothing, and what it may have been meant for: a relation, or one of some further names. */
    public AsterismException missing(String kind, QualifiedName name, List<String> further) {
        if (!findObjects(SequenceDefinition.class, name).isEmpty()) {
            return new AsterismException(
                    SqlState.WRONG_OBJECT_TYPE, "\"%s\" is a sequence, not a %s".formatted(name, kind));
        }
        List<String> near = new ArrayList<>(name.schema() == null ? further : List.of());
        schemasFor(name).forEach(schema -> near.addAll(tableNames(schema)));
        List<String> meant = Suggestions.closest(name.name(), near).stream()
                .map(each -> new QualifiedName(name.schema(), each).toString())
                .toList();
        // The very name in another schema is the better guess.
        List<String> elsewhere = schemaNames().stream()
                .flatMap(schema -> findOwn(new QualifiedName(schema, name.name())).stream())
                .map(found -> found.fullName().schema() + "." + found.fullName().name())
                .toList();

        return new AsterismException(SqlState.UNDEFINED_TABLE, "%s \"%s\" does not exist".formatted(kind, name))
                .withHint(Suggestions.offer(elsewhere.isEmpty() ? meant : elsewhere));
    }

    public AsterismException missingSchema(String name) {
        if (name.isEmpty()) {
            return new AsterismException(SqlState.UNDEFINED_SCHEMA, "search_path is empty, so the name needs a schema");
        }
        return new AsterismException(SqlState.UNDEFINED_SCHEMA, "schema \"%s\" does not exist".formatted(name))
                .withHint(Suggestions.offer(name, schemaNames()));
    }

    private List<String> schemaNames() {
        return root.subSchemas().getNames(LikePattern.any()).stream()
                .filter(schema -> !isTemporary(schema))
                .toList();
    }

    private Set<String> tableNames(String schema) {
        Schema found = Lookup.get(root.subSchemas(), schema, false);
        return found == null ? Set.of() : found.tables().getNames(LikePattern.any());
    }
}
