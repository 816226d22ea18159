package dev.asterism.engine.command;

import dev.asterism.engine.definition.Cascade;
import dev.asterism.engine.definition.Dependencies;
import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;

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
        execution.changeCatalog(catalog -> Dependencies.withoutViewsOfSchema(
                        catalog, attachment.name(), Cascade.of(detach.cascade(), execution))
                .withAttachments(catalog.attachments().stream()
                        .filter(other -> !other.equals(attachment))
                        .toList())
                .withoutSchema(attachment.name()));
        execution.session().discardUnlessKept(attachment);
        return 0;
    }
}
