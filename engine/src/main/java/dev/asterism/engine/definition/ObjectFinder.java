package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Names;
import dev.asterism.planner.bind.UserTypes;
import dev.asterism.planner.statement.ObjectName;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.TypeDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.Optional;

/** Finds an object of any kind by the name that a statement wrote. */
public record ObjectFinder(Names names) {
    /** An index or a key, with its table or with one that stands for its materialized view. */
    public record Index(TableDefinition table, KeyDefinition key) {}

    public boolean exists(Statement.ObjectKind kind, ObjectName written) {
        QualifiedName name = written.name();
        return switch (kind) {
            case TABLE, VIEW, MATERIALIZED_VIEW, STAR -> names.exists(name);
            case INDEX -> findIndex(name).isPresent();
            case SCHEMA -> names.path().findSchema(name.name()).isPresent();
            case SEQUENCE ->
                names.exists(name)
                        || !names.path()
                                .findObjects(SequenceDefinition.class, name)
                                .isEmpty();
            case TYPE, DOMAIN ->
                !names.path().findObjects(TypeDefinition.class, name).isEmpty();
            case FUNCTION -> !functions(written).isEmpty();
        };
    }

    /** For any kind that has an id, which an index and a schema do not. */
    public Identified find(Statement.ObjectKind kind, ObjectName written) {
        QualifiedName name = written.name();
        return switch (kind) {
            case TABLE -> names.table(name);
            case VIEW -> names.view(name);
            case MATERIALIZED_VIEW -> names.materializedView(name);
            case STAR -> names.star(name);
            case SEQUENCE -> names.path().sequence(name);
            case FUNCTION -> function(written);
            case TYPE -> new UserTypes(names.path()).find(name);
            case DOMAIN -> domain(name);
            case INDEX, SCHEMA -> throw new IllegalArgumentException(kind + " has no id");
        };
    }

    public Optional<Index> findIndex(QualifiedName name) {
        return names.searchPath(name).stream()
                .flatMap(schema -> names.catalog().relationsWithConstraint(schema, name.name()))
                .flatMap(table -> table.keys().stream()
                        .filter(key -> Names.same(key.name(), name.name()))
                        .map(key -> new Index(table, key)))
                .findFirst();
    }

    public Index index(QualifiedName name) {
        return findIndex(name)
                .orElseThrow(() -> new AsterismException(
                        SqlState.UNDEFINED_OBJECT, "index \"%s\" does not exist".formatted(name.name())));
    }

    /** The functions of a name and, if it has one, of a signature; in the first schema that has any. */
    public List<NamedObject> functions(ObjectName written) {
        List<DataType> types =
                written.parameters() == null ? null : new UserTypes(names.path()).ofSignature(written.parameters());
        List<NamedObject> found = names.path().findObjects(FunctionDefinition.class, written.name()).stream()
                .filter(function ->
                        types == null || function.as(FunctionDefinition.class).takes(types))
                .toList();
        return found.stream()
                .filter(function -> function.schema().equals(found.get(0).schema()))
                .toList();
    }

    private NamedObject function(ObjectName written) {
        List<NamedObject> found = functions(written);
        if (found.size() != 1) {
            throw found.isEmpty()
                    ? new AsterismException(
                            SqlState.UNDEFINED_FUNCTION, "function %s does not exist".formatted(written))
                    : new AsterismException(
                            SqlState.AMBIGUOUS_FUNCTION,
                            "several functions are named %s; add the types of its parameters".formatted(written));
        }
        return found.get(0);
    }

    private NamedObject domain(QualifiedName name) {
        NamedObject found = new UserTypes(names.path()).find(name);
        if (!TypeEditor.isDomain(found)) {
            throw new AsterismException(SqlState.WRONG_OBJECT_TYPE, found.describe() + " is not a domain");
        }
        return found;
    }
}
