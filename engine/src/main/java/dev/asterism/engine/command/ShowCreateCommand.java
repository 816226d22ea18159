package dev.asterism.engine.command;

import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.definition.ObjectFinder;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.engine.system.BoxedRows;
import dev.asterism.engine.system.DefinitionPrinter;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.NamedObject;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code SHOW CREATE}: a row for each of the statements that make an object. */
record ShowCreateCommand(Statement.ShowCreate show) implements TextReport {
    @Override
    public List<String> labels() {
        return List.of("statement");
    }

    @Override
    public List<List<@Nullable Object>> rows(Execution execution) {
        return statements(execution).stream()
                .map(statement -> BoxedRows.row(statement))
                .toList();
    }

    private List<String> statements(Execution execution) {
        Names names = execution.names();
        ObjectFinder finder = new ObjectFinder(names);
        DefinitionPrinter printer = new DefinitionPrinter(execution.planningContext());
        QualifiedName name = show.name().name();
        return switch (show.kind()) {
            case SCHEMA -> List.of(printer.schema(schema(execution, name.toString())));
            case INDEX ->
                List.of(printer.index(
                        finder.index(name).table(), finder.index(name).key()));
            case TABLE, VIEW ->
                printer.statements(names.findView(name)
                        .<Identified>map(view -> view)
                        .orElseGet(() -> finder.find(show.kind(), show.name())));
            case FUNCTION -> {
                List<NamedObject> overloads = finder.functions(show.name());
                yield overloads.isEmpty()
                        ? printer.statements(finder.find(show.kind(), show.name()))
                        : overloads.stream()
                                .flatMap(function -> printer.statements(function).stream())
                                .toList();
            }
            default -> printer.statements(finder.find(show.kind(), show.name()));
        };
    }

    private static String schema(Execution execution, String name) {
        Optional<AttachmentDefinition> attachment = execution.catalog().findAttachment(name);
        if (attachment.isEmpty()) {
            return execution.names().schema(name);
        }
        execution.guard().rights().asLogin().require(UserRole.ADMIN, "showing how a database is attached");
        return attachment.get().name();
    }
}
