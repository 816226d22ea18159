package dev.asterism.engine.session;

import dev.asterism.engine.activity.RunningQuery;
import dev.asterism.engine.client.DeclaredTypes;
import dev.asterism.engine.command.Command;
import dev.asterism.engine.command.Commands;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.SessionState;
import dev.asterism.engine.setting.Setting;
import dev.asterism.jdbc.backend.Cancellation;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.planner.OutputColumn;
import dev.asterism.planner.statement.SessionStatement;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Runs the statements about what a session keeps under a name: its prepared statements and its cursors. */
final class KeptObjects {
    private final EngineSession session;
    private final StatementRunner runner;
    private final SessionState state;
    private final NamedStatements statements = new NamedStatements();
    private final Map<String, Cursor> cursors = new HashMap<>();

    /** The held cursors that the open transaction declared, which its rollback closes. */
    private final Set<String> uncommitted = new HashSet<>();

    KeptObjects(EngineSession session, StatementRunner runner, SessionState state) {
        this.session = session;
        this.runner = runner;
        this.state = state;
    }

    NamedStatements statements() {
        return statements;
    }

    /** What a statement takes and gives. A cursor that is missing gives nothing yet. */
    Command.Shape describe(SessionStatement statement, DeclaredTypes declared, WorkClock clock) {
        if (statement instanceof SessionStatement.Declare declare) {
            return new Command.Shape(
                    List.of(), runner.shapeOf(declare.query(), declared, clock).parameterTypes());
        } else if (statement instanceof SessionStatement.Execute execute) {
            EnginePrepared found = statements.find(execute.name());
            return new Command.Shape(
                    runner.shapeOf(executable(found), found.declared(), clock).columns(),
                    execute.arguments() == null
                            ? List.of()
                            : runner.shapeOf(execute.arguments(), declared, clock)
                                    .parameterTypes());
        } else if (statement instanceof SessionStatement.Fetch fetch
                && fetch.givesRows()
                && cursors.containsKey(fetch.name())) {
            return new Command.Shape(cursor(fetch.name()).outputs(), List.of());
        }
        return new Command.Shape(List.of(), List.of());
    }

    Result run(
            SessionStatement statement,
            StatementKind kind,
            List<TypedValue> values,
            ExecutionOptions options,
            WorkClock clock,
            RunningQuery query) {
        if (statement instanceof SessionStatement.Execute execute) {
            EnginePrepared found = statements.find(execute.name());
            Statement kept = executable(found);
            return runner.perform(kept, arguments(execute, found, kept, values, clock), options, clock, query);
        } else if (statement instanceof SessionStatement.Fetch fetch) {
            return cursor(fetch.name()).fetch(fetch, options);
        } else if (statement instanceof SessionStatement.Prepare prepare) {
            prepare(prepare, clock);
        } else if (statement instanceof SessionStatement.Declare declare) {
            declare(declare, values, options);
        } else if (statement instanceof SessionStatement.Deallocate deallocate) {
            deallocate(deallocate.name());
        } else if (statement instanceof SessionStatement.Close close) {
            close(close.name());
        } else {
            discard((SessionStatement.Discard) statement);
        }
        return new CountResult(kind, 0, state.settings().get(Setting.TIME_ZONE), List.of());
    }

    /** A protocol can give any statement a name. The audit log would not show such a one, and it could even run itself. */
    private Statement executable(EnginePrepared found) {
        Statement kept = found.statement(runner);
        if (!(kept instanceof Statement.Query
                || kept instanceof Statement.Insert
                || kept instanceof Statement.Change)) {
            throw AsterismException.unsupported("EXECUTE of anything but a query or a change of rows");
        }
        return kept;
    }

    private void prepare(SessionStatement.Prepare prepare, WorkClock clock) {
        Preparation preparation = Preparation.of(prepare.sql());
        Statement parsed = runner.parse(preparation);
        List<DataType> given =
                prepare.types().subList(0, Math.min(prepare.types().size(), parsed.parameterCount()));
        DeclaredTypes all = DeclaredTypes.fixing(
                runner.shapeOf(parsed, DeclaredTypes.fixing(given), clock).parameterTypes());
        statements.add(prepare.name(), new EnginePrepared(session, preparation, all));
    }

    private List<TypedValue> arguments(
            SessionStatement.Execute execute,
            EnginePrepared found,
            Statement kept,
            List<TypedValue> values,
            WorkClock clock) {
        List<TypedValue> arguments =
                execute.arguments() == null ? List.of() : rowOf(execute.arguments(), values, clock);
        if (arguments.size() != kept.parameterCount()) {
            throw new AsterismException(
                    SqlState.SYNTAX_ERROR,
                    "prepared statement %s takes %d parameters, not %d"
                            .formatted(ValueParser.quote(execute.name()), kept.parameterCount(), arguments.size()));
        }
        return found.declared().apply(arguments, state.settings().get(Setting.TIME_ZONE));
    }

    private List<TypedValue> rowOf(Statement.Query query, List<TypedValue> values, WorkClock clock) {
        if (!(Commands.of(query).command() instanceof Command.Read read)) {
            throw AsterismException.unsupported("a change of rows in an argument of EXECUTE");
        }
        try (Execution execution = new Execution(state, values, clock.flag(), null)) {
            Command.Answer answer = read.run(execution);
            try (BatchReader rows = answer.rows()) {
                Batch row = rows.next();
                if (row == null || row.rowCount() > 1) {
                    throw AsterismException.unsupported("a set as an argument of EXECUTE");
                }
                List<TypedValue> arguments = new ArrayList<>();
                for (OutputColumn column : answer.columns()) {
                    arguments.add(new TypedValue(
                            column.type(), Values.read(column.type(), row.flatColumn(arguments.size()), 0)));
                }
                return arguments;
            }
        }
    }

    private void deallocate(@Nullable String name) {
        if (name == null) {
            statements.clear();
        } else {
            statements.find(name);
            statements.remove(name);
        }
    }

    private void declare(SessionStatement.Declare declare, List<TypedValue> values, ExecutionOptions options) {
        String name = declare.name();
        boolean inBlock = state.transactions().isOpen();
        if (!inBlock && !declare.held()) {
            throw new AsterismException(SqlState.NO_ACTIVE_TRANSACTION, "a cursor needs a transaction, or WITH HOLD");
        } else if (cursors.containsKey(name)) {
            throw new AsterismException(
                    SqlState.DUPLICATE_CURSOR, "cursor %s already exists".formatted(ValueParser.quote(name)));
        }
        // The query outlives this statement, so a later cancel of the statement must not reach it.
        Cancellation own = new Cancellation();
        AtomicBoolean declaring = new AtomicBoolean(true);
        options.cancellation().onCancel(() -> {
            if (declaring.get()) {
                own.cancel();
            }
        });
        ExecutionOptions ofQuery =
                new ExecutionOptions(options.autoCommit(), options.readOnly(), 0, options.timeout(), own);
        Cursor cursor = new Cursor(runner.open(declare.query(), values, ofQuery), own);
        declaring.set(false);
        cursors.put(name, cursor);
        if (!declare.held()) {
            state.transactions().atEnd(() -> {
                if (cursors.remove(name, cursor)) {
                    cursor.close();
                }
            });
        } else if (inBlock) {
            uncommitted.add(name);
            state.transactions().atEnd(uncommitted::clear);
        }
    }

    void beforeRollback() {
        uncommitted.stream().filter(cursors::containsKey).forEach(this::close);
    }

    Cursor cursor(String name) {
        Cursor cursor = cursors.get(name);
        if (cursor == null) {
            throw new AsterismException(
                    SqlState.UNDEFINED_CURSOR, "cursor %s does not exist".formatted(ValueParser.quote(name)));
        }
        return cursor;
    }

    private void close(@Nullable String name) {
        for (String each : name == null ? List.copyOf(cursors.keySet()) : List.of(name)) {
            cursor(each).close();
            cursors.remove(each);
        }
    }

    /** Plans belong to the database, and never go stale, so there are none to discard. */
    private void discard(SessionStatement.Discard what) {
        boolean all = what == SessionStatement.Discard.ALL;
        if (all || what == SessionStatement.Discard.TEMP) {
            if (state.transactions().isOpen()) {
                throw new AsterismException(
                        SqlState.ACTIVE_TRANSACTION, "DISCARD " + what + " cannot run inside a transaction");
            }
            state.dropTemporaryTables();
        }
        if (all || what == SessionStatement.Discard.SEQUENCES) {
            state.forgetDrawnNumbers();
        }
        if (all) {
            close(null);
            statements.clear();
            state.roles().set(null, true, false);
            state.releaseLocks();
            state.resetSettings(false);
        }
    }
}
