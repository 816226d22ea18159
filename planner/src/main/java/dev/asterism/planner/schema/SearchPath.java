package dev.asterism.planner.schema;

import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.syntax.Names;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

    private final Schema root;
    private final Catalog catalog;
    private final String defaultSchema;
    private final @Nullable String temporarySchema;

    /** The temporary schema is null if the session has never made a temporary table. Those of other sessions are hidden. */
    public SearchPath(
            Snapshot snapshot,
            String defaultSchema,
            @Nullable String temporarySchema,
            List<SystemTable> systemTables,
            AttachedTables attached) {
        this.root = DatabaseSchema.of(
                snapshot, name -> !isTemporary(name) || name.equals(temporarySchema), systemTables, attached);
        this.catalog = snapshot.catalog();
        this.defaultSchema = defaultSchema;
        this.temporarySchema = temporarySchema;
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

    public String defaultSchema() {
        return defaultSchema;
    }

    /** The schemas in which a name is looked for, in order. A temporary table hides any other of its name. */
    public List<String> schemasFor(QualifiedName name) {
        String schema = name.schemaOr(defaultSchema);
        if (temporarySchema == null || (name.schema() != null && !Names.same(schema, TEMPORARY))) {
            return List.of(schema);
        }
        return Names.same(schema, TEMPORARY) ? List.of(temporarySchema) : List.of(temporarySchema, schema);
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
                .or(() -> findAttachment(name).flatMap(database -> find(List.of(database.name()), name.name())));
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

    /** The attached database that a name points into, unless a temporary table hides that. */
    public Optional<AttachmentDefinition> findAttachment(QualifiedName name) {
        return catalog.findAttachment(name.schemaOr(defaultSchema))
                .filter(database -> findOwn(name).isEmpty());
    }

    /** Says that a name means nothing, and what it may have been meant for: a relation, or one of some further names. */
    public AsterismException missing(String kind, QualifiedName name, List<String> further) {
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
