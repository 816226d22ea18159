package dev.asterism.engine.command;

import dev.asterism.engine.definition.Dependencies;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.List;

/** {@code DETACH}. It asks nothing of the other database. */
record DetachCommand(Statement.Detach detach) implements Command.Write {
    @Override
    public long run(Execution execution) {
        AttachmentDefinition attachment =
                execution.catalog().findAttachment(detach.name()).orElse(null);
        if (attachment == null) {
            if (detach.ifExists()) {
                return 0;
            }
            throw new AsterismException(
                    SqlState.UNDEFINED_SCHEMA, "no database is attached as \"%s\"".formatted(detach.name()));
        }
        execution.changeCatalog(catalog -> Dependencies.drop(catalog, tablesOfViews(catalog), detach.cascade())
                .withAttachments(catalog.attachments().stream()
                        .filter(other -> !other.equals(attachment))
                        .toList())
                .withoutSchema(attachment.name()));
        execution.session().discardUnlessKept(attachment);
        return 0;
    }

    private List<RelationName> tablesOfViews(Catalog catalog) {
        return catalog.views().stream()
                .flatMap(view -> view.dependencies().stream())
                .filter(used -> Names.same(used.schema(), detach.name()))
                .distinct()
                .toList();
    }
}
