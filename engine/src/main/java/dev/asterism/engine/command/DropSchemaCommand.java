package dev.asterism.engine.command;

import dev.asterism.engine.definition.Cascade;
import dev.asterism.engine.definition.Dependencies;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.List;

/** {@code DROP SCHEMA}. */
record DropSchemaCommand(Statement.Drop drop) implements Command.Write {
    @Override
    public long run(Execution execution) {
        Names names = execution.names();
        List<String> schemas = drop.names().stream()
                .map(QualifiedName::name)
                .filter(name ->
                        !drop.ifExists() || names.path().findSchema(name).isPresent())
                .map(name -> droppable(name, names))
                .distinct()
                .toList();
        for (String schema : schemas) {
            execution.changeCatalog(catalog -> emptied(catalog, schema, Cascade.of(drop.cascade(), execution))
                    .withoutSchema(schema));
        }
        return 0;
    }

    private static String droppable(String name, Names names) {
        if (names.catalog().findAttachment(name).isPresent()) {
            throw new AsterismException(
                    SqlState.WRONG_OBJECT_TYPE, "\"%s\" is an attached database; use DETACH".formatted(name));
        }
        return names.schema(name);
    }

    private static Catalog emptied(Catalog catalog, String schema, Cascade cascade) {
        List<Identified> contents =
                catalog.all().filter(held -> Names.same(held.schema(), schema)).toList();
        if (!contents.isEmpty() && !cascade.allowed()) {
            Dependencies.requireNoStar(catalog, schema, cascade);
            throw new AsterismException(
                    SqlState.DEPENDENT_OBJECTS_EXIST,
                    "cannot drop schema \"%s\" because it holds \"%s\"; add CASCADE to drop that too"
                            .formatted(schema, contents.get(0).name()));
        }
        contents.stream()
                .filter(held -> !(held instanceof NamedObject object && object.partOf() != null))
                .forEach(held -> cascade.to(schema, held.describe()));
        return Dependencies.drop(catalog, contents, cascade);
    }
}
