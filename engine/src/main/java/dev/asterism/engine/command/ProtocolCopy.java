package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.formats.file.InputFile;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.planner.OutputColumn;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.privilege.Privilege;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * {@code COPY} with {@code STDIN} or {@code STDOUT}, for a protocol that spells the rows itself. Describing either gives the
 * columns that travel, and running {@code COPY TO} gives its rows, which stream as a query's do.
 */
public final class ProtocolCopy {
    private ProtocolCopy() {}

    /** The options of such a statement; empty for any other. */
    public static Optional<Map<String, String>> optionsOf(Statement statement) {
        if (statement instanceof Statement.CopyFrom copy && copy.file() == null) {
            return Optional.of(copy.options());
        }
        return statement instanceof Statement.CopyTo copy && copy.file() == null
                ? Optional.of(copy.options())
                : Optional.empty();
    }

    /** For any other statement, this is {@link Commands#of}. */
    public static Dispatch dispatch(Statement statement) {
        if (statement instanceof Statement.CopyFrom copy && copy.file() == null) {
            return new Dispatch(
                    StatementKind.COPY_FROM, Requirement.on(List.of(copy.table()), Privilege.INSERT), new In(copy));
        }
        return statement instanceof Statement.CopyTo copy && copy.file() == null
                ? new Dispatch(StatementKind.COPY_TO, Requirement.AS_PLANNED, new Out(new CopyToCommand(copy, null)))
                : Commands.of(statement);
    }

    /** Loads what a client sent. Its protocol has turned the binary format into text. */
    public static Dispatch load(Statement statement, InputFile content) {
        Statement.CopyFrom copy = (Statement.CopyFrom) statement;
        Map<String, String> options = new HashMap<>(copy.options());
        options.computeIfPresent("format", (name, format) -> format.equalsIgnoreCase("binary") ? "text" : format);
        return ClientCopy.in(new Statement.CopyFrom(copy.table(), copy.columns(), null, options), content);
    }

    private record In(Statement.CopyFrom copy) implements Command.Export {
        @Override
        public Shape describe(Execution execution) {
            return new Shape(
                    FileInsert.loaded(execution.names().table(copy.table()), copy.columns()).stream()
                            .map(column -> new OutputColumn(column.name(), column.type(), true, null))
                            .toList(),
                    List.of());
        }

        @Override
        public long run(Execution execution) {
            throw AsterismException.unsupported("COPY FROM STDIN without its rows");
        }
    }

    private record Out(CopyToCommand copy) implements Command.Read {
        @Override
        public Shape describe(Execution execution) {
            return query(execution).describe(execution);
        }

        @Override
        public Answer run(Execution execution) {
            return query(execution).run(execution);
        }

        private QueryCommand query(Execution execution) {
            Statement.Query query = copy.withoutGenerated(execution);
            if (query.syntax().queryWrites()) {
                throw AsterismException.unsupported("a change of rows inside COPY");
            }
            return new QueryCommand(query);
        }
    }
}
