package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.engine.system.InformationSchema;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.stream.Stream;

/** {@code ATTACH}. */
record AttachCommand(Statement.Attach attach) implements Command.Write {
    @Override
    public long run(Execution execution) {
        AttachmentDefinition attachment = attach.attachment();
        String name = attachment.name();
        Names.requireNotTemporary(name);
        if (attach.ifNotExists() && execution.catalog().findAttachment(name).isPresent()) {
            return 0;
        }
        if (InformationSchema.isNamed(name)
                || execution.catalog().findSchema(name).isPresent()) {
            throw new AsterismException(
                    SqlState.DUPLICATE_SCHEMA, "a schema or attached database \"%s\" already exists".formatted(name));
        }
        execution.attached().verify(attachment);
        execution.changeCatalog(catalog -> catalog.withSchema(name)
                .withAttachments(Stream.concat(catalog.attachments().stream(), Stream.of(attachment))
                        .toList()));
        return 0;
    }
}
