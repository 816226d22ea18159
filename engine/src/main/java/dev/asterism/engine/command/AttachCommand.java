package dev.asterism.engine.command;

import dev.asterism.engine.attach.Passwords;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.engine.pgcatalog.SystemSchemas;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code ATTACH}. It also gives an attachment the password that it lacks, by taking its place. */
record AttachCommand(Statement.Attach attach) implements Command.Write {
    @Override
    public long run(Execution execution) {
        String name = attach.attachment().name();
        Names.requireNotTemporary(name);
        Passwords passwords = execution.session().services().attachments().passwords();
        Optional<AttachmentDefinition> existing = execution.catalog().findAttachment(name);
        boolean replaces = existing.filter(passwords::isMissing).isPresent();
        if (!replaces && attach.ifNotExists() && existing.isPresent()) {
            return 0;
        }
        if (!replaces
                && (SystemSchemas.isOne(name)
                        || execution.catalog().findSchema(name).isPresent())) {
            throw new AsterismException(
                    SqlState.DUPLICATE_SCHEMA, "a schema or attached database \"%s\" already exists".formatted(name));
        }
        execution.attached().verify(attach.attachment());
        AttachmentDefinition stored = passwords.keep(attach.attachment());
        execution.session().discardUnlessKept(stored);
        execution.changeCatalog(catalog -> (replaces ? catalog : catalog.withSchema(name))
                .withAttachments(Stream.concat(catalog.attachments().stream(), Stream.of(stored))
                        .toList()));
        return 0;
    }
}
