package dev.asterism.engine.command;

import dev.asterism.engine.definition.Cascade;
import dev.asterism.engine.definition.Dependencies;
import dev.asterism.engine.definition.ObjectFinder;
import dev.asterism.engine.definition.SequenceEditor;
import dev.asterism.engine.definition.TypeEditor;
import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.error.SqlState;
import java.util.List;

/** {@code DROP} of tables, views, stars and named objects. */
record DropCommand(Statement.Drop drop) implements Command.Write {
    @Override
    public long run(Execution execution) {

        ObjectFinder finder = new ObjectFinder(execution.names());
        List<Identified> dropped = drop.objects().stream()
                .filter(name -> !drop.ifExists() || finder.exists(drop.kind(), name))
                .map(name -> finder.find(drop.kind(), name))
                .toList();
        for (Identified each : dropped) {
            if (each instanceof NamedObject object) {
                SequenceEditor.requireNoIdentity(execution.catalog(), object, SqlState.DEPENDENT_OBJECTS_EXIST);
            }
        }
        if (!dropped.isEmpty()) {
            TypeEditor.dropColumnsOf(dropped, Cascade.of(drop.cascade(), execution), execution);
            execution.changeCatalog(
                    catalog -> Dependencies.drop(catalog, dropped, Cascade.of(drop.cascade(), execution)));
        }
        return 0;
    }
}
