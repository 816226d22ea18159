package dev.asterism.engine.command;

import dev.asterism.engine.definition.ObjectFinder;
import dev.asterism.engine.definition.Renamer;
import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.Alteration;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;

/** {@code RENAME} and {@code SET SCHEMA}, for anything but a table. */
record RenameCommand(Statement.Rename rename) implements Command.Write {
    @Override
    public long run(Execution execution) {

        ObjectFinder finder = new ObjectFinder(execution.names());
        if (rename.ifExists() && !finder.exists(rename.kind(), rename.name())) {
            return 0;
        }
        Renamer renamer = new Renamer(execution);
        if (rename.kind() == Statement.ObjectKind.SCHEMA) {
            renamer.renameSchema(rename.name().name().toString(), newName());
        } else if (rename.kind() == Statement.ObjectKind.INDEX) {
            ObjectFinder.Index index = finder.index(rename.name().name());
            renamer.renameConstraint(index.table(), index.key().name(), newName());
        } else {
            renamer.apply(finder.find(rename.kind(), rename.name()), rename.change());
        }
        return 0;
    }

    private String newName() {
        if (rename.change() instanceof Alteration.RenameTable change) {
            return change.newName();
        }
        throw new AsterismException(SqlState.WRONG_OBJECT_TYPE, "an index or a schema can only be renamed");
    }
}
