package dev.asterism.engine.command;

import dev.asterism.engine.definition.Dependencies;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.List;

/** {@code DROP INDEX}. */
record DropIndexCommand(Statement.Drop drop) implements Command.Write {
    @Override
    public long run(Execution execution) {
        Names names = execution.names();
        for (QualifiedName name : drop.names()) {
            execution.changeCatalog(catalog -> without(catalog, names.searchPath(name), name.name()));
        }
        return 0;
    }

    private Catalog without(Catalog catalog, List<String> searchPath, String name) {
        List<TableDefinition> tables = searchPath.stream()
                .flatMap(schema -> catalog.tables().stream().filter(table -> Names.same(table.schema(), schema)))
                .toList();
        for (TableDefinition table : tables) {
            for (KeyDefinition key : table.keys()) {
                if (Names.same(key.name(), name)) {
                    return Dependencies.withFewerKeys(catalog, without(table, key), key.name(), drop.cascade());
                }
            }
        }
        if (drop.ifExists()) {
            return catalog;
        }
        throw new AsterismException(SqlState.UNDEFINED_OBJECT, "index \"%s\" does not exist".formatted(name));
    }

    private static TableDefinition without(TableDefinition table, KeyDefinition index) {
        if (index.kind() != KeyDefinition.Kind.INDEX && index.kind() != KeyDefinition.Kind.UNIQUE_INDEX) {
            throw new AsterismException(
                    SqlState.DEPENDENT_OBJECTS_EXIST,
                    "cannot drop \"%s\" because it is a constraint of table \"%s\""
                            .formatted(index.name(), table.name()));
        }
        return table.withKeys(
                table.keys().stream().filter(key -> !key.equals(index)).toList());
    }
}
