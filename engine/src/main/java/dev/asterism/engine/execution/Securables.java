package dev.asterism.engine.execution;

import dev.asterism.engine.access.Guard;
import dev.asterism.planner.bind.UserTypes;
import dev.asterism.planner.schema.AttachedTable;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.statement.ObjectName;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.ObjectDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Securable;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.Optional;

/** Finds the objects that statements and functions about privileges name. */
public record Securables(Names names, Guard guard) {
    /** An object, with its columns if privileges can be given on them. */
    public record Found(Securable object, String name, List<ColumnDefinition> columns) {
        public static Found of(Identified object) {
            List<ColumnDefinition> columns = object instanceof TableDefinition table
                    ? table.columns()
                    : object instanceof ViewDefinition view ? view.columns() : List.of();
            return new Found(object.securable(), object.name(), columns);
        }
    }

    /** The table, view or sequence of this database that a name means. The role must be allowed to look into its schema. */
    public Optional<Identified> relation(QualifiedName name) {
        Catalog catalog = names.catalog();
        for (String schema : names.searchPath(name)) {
            Optional<Identified> found = catalog.findRelation(new RelationName(schema, name.name()))
                    .or(() -> catalog.findObjects(SequenceDefinition.class, schema, name.name()).stream()
                            .findFirst());
            if (found.isPresent()
                    || name.schema() != null
                    || catalog.findAttachment(schema).isPresent()) {
                guard.requireUsage(schema);
            }
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    public Found get(Securable.Kind kind, ObjectName name) {
        return find(kind, name).orElseThrow(() -> switch (kind) {
            case SCHEMA, ATTACHED_DATABASE ->
                names.path().missingSchema(name.name().toString());
            case TABLE, ATTACHED_TABLE, SEQUENCE -> names.path().missing(kind.label(), name.name(), List.of());
            case FUNCTION -> missing(SqlState.UNDEFINED_FUNCTION, kind, name);
            case DATABASE -> missing(SqlState.UNDEFINED_DATABASE, kind, name);
            case TYPE -> missing(SqlState.UNDEFINED_OBJECT, kind, name);
        });
    }

    /** As in PostgreSQL, a sequence may be called a table. An attached database may be called a schema or a database. */
    public Optional<Found> find(Securable.Kind kind, ObjectName written) {
        QualifiedName name = written.name();
        Catalog catalog = names.catalog();
        return switch (kind) {
            case DATABASE ->
                Names.same(name.toString(), dev.asterism.planner.syntax.Names.CATALOG)
                        ? Optional.of(new Found(Securable.DATABASE, name.name(), List.of()))
                        : catalog.findAttachment(name.toString()).flatMap(attached -> schema(attached.name()));
            case SCHEMA, ATTACHED_DATABASE -> schema(name.toString());
            case TABLE, ATTACHED_TABLE -> relation(name).map(Found::of).or(() -> attachedTable(name));
            case SEQUENCE ->
                relation(name).map(Found::of).map(found -> {
                    if (found.object().kind() != kind) {
                        throw new AsterismException(
                                SqlState.WRONG_OBJECT_TYPE, "\"%s\" is not a sequence".formatted(name));
                    }
                    return found;
                });
            case FUNCTION, TYPE -> namedObject(kind, written);
        };
    }

    private Optional<Found> schema(String name) {
        return names.catalog()
                .findSchema(name)
                .filter(schema -> !SearchPath.isTemporary(schema))
                .map(schema -> new Found(names.catalog().securable(schema), schema, List.of()));
    }

    private Optional<Found> attachedTable(QualifiedName name) {
        return names.path()
                .find(name)
                .filter(AttachedTable.class::isInstance)
                .map(table -> new Found(table.securable(), table.fullName().name(), List.of()));
    }

    private Optional<Found> namedObject(Securable.Kind kind, ObjectName written) {
        Optional.ofNullable(written.name().schema()).ifPresent(guard::requireUsage);
        List<DataType> arguments =
                written.parameters() == null ? null : new UserTypes(names.path()).ofSignature(written.parameters());
        List<NamedObject> found = names.path().findObjects(ObjectDefinition.class, written.name()).stream()
                .filter(object -> object.securable().kind() == kind)
                .filter(object -> arguments == null
                        || (object.definition() instanceof FunctionDefinition function && function.takes(arguments)))
                .toList();
        found.stream().limit(1).map(NamedObject::schema).forEach(guard::requireUsage);
        if (found.size() > 1 && found.get(1).schema().equals(found.get(0).schema())) {
            throw new AsterismException(
                    SqlState.AMBIGUOUS_FUNCTION,
                    "several functions are named \"%s\"; give the types of the arguments".formatted(written.name()));
        }
        return found.stream().findFirst().map(Found::of);
    }

    private static AsterismException missing(SqlState state, Securable.Kind kind, ObjectName name) {
        return new AsterismException(state, "%s \"%s\" does not exist".formatted(kind.label(), name.name()));
    }
}
