package dev.asterism.engine.command;

import dev.asterism.engine.definition.ObjectFinder;
import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.NamedObject;

/** {@code COMMENT ON} a sequence or a function. An empty comment is none. */
record CommentOnObjectCommand(Statement.CommentOnObject comment) implements Command.Write {
    @Override
    public long run(Execution execution) {

        NamedObject object = (NamedObject) new ObjectFinder(execution.names()).find(comment.kind(), comment.name());
        execution.changeCatalog(
                catalog -> catalog.withObject(object.withComment("".equals(comment.text()) ? null : comment.text())));
        return 0;
    }
}
