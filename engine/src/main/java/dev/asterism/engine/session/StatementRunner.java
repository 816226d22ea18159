package dev.asterism.engine.session;

import dev.asterism.engine.activity.RunningQuery;
import dev.asterism.engine.client.BatchTypes;
import dev.asterism.engine.client.DeclaredTypes;
import dev.asterism.engine.client.Parameters;
import dev.asterism.engine.command.Command;
import dev.asterism.engine.command.Commands;
import dev.asterism.engine.command.Dispatch;
import dev.asterism.engine.command.ProtocolCopy;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.HeldRows;
import dev.asterism.engine.execution.SessionState;
import dev.asterism.engine.execution.Transactions;
import dev.asterism.engine.permission.Upkeep;
import dev.asterism.engine.setting.Setting;
import dev.asterism.executor.pipeline.ParkableRows;
import dev.asterism.jdbc.backend.BatchAnswer;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.GeneratedKeys;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.text.SqlText;
import dev.asterism.planner.Planner;
import dev.asterism.planner.statement.AccessStatement;
import dev.asterism.planner.statement.KeyColumns;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Batch;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a session's statements, each in the right transaction, and keeps track of their open results. */
final class StatementRunner {
    private final SessionState state;
    private final SessionCalls calls;
    private final KeptObjects kept;
    private final Set<StreamingResult> openResults = ConcurrentHashMap.newKeySet();

    StatementRunner(EngineSession session, SessionState state, SessionCalls calls) {
        this.state = state;
        this.calls = calls;
        this.kept = new KeptObjects(session, this, state);
    }

    KeptObjects kept() {
        return kept;
    }

    void abandonResults() {
        openResults.forEach(StreamingResult::abandon);
    }

    Command.Shape shapeOf(Statement statement, DeclaredTypes declared, WorkClock clock) {
        Dispatch dispatch = dispatch(statement);
        if (dispatch.command() instanceof Command.OfSession own) {
            return kept.describe(own.statement(), declared, clock);
        }
        List<TypedValue> unknown = declared.unknown(statement.parameterCount(), timeZone());
        try (Execution execution = new Execution(state, unknown, clock.flag(), null)) {
            dispatch.requirement().check(execution);
            return dispatch.command().describe(execution);
        }
    }

    Dispatch dispatch(Statement statement) {
        return state.followsPostgresql() ? ProtocolCopy.dispatch(statement) : Commands.of(statement);
    }

    /** Runs a cursor's query, inside the call that declares it. */
    StreamingResult open(Statement.Query statement, List<TypedValue> values, ExecutionOptions options) {
        return (StreamingResult) calls.listed(
                statement.syntax().sql(),
                options,
                (clock, query) -> perform(statement, values, options, clock, query, true));
    }

    Result perform(
            Statement statement,
            List<TypedValue> values,
            ExecutionOptions options,
            WorkClock clock,
            RunningQuery query) {
        return perform(statement, values, options, clock, query, false);
    }

    private Result perform(
            Statement statement,
            List<TypedValue> values,
            ExecutionOptions options,
            WorkClock clock,
            RunningQuery query,
            boolean forCursor) {
        Dispatch dispatch = enter(statement, options, query);
        if (dispatch.command() instanceof Command.OfSession own) {
            return kept.run(own.statement(), dispatch.kind(), values, options, clock, query);
        } else if (dispatch.kind() == StatementKind.ROLLBACK) {
            kept.beforeRollback();
        }
        if (dispatch.command() instanceof Command.Read) {
            return read(dispatch, values, options, clock, query, forCursor);
        }
        if (dispatch.command() instanceof Command.WriteAndAnswer write) {
            state.activity().requireRoomForResult(openResults.size());
            return writeAndAnswer(dispatch, values, write::run, clock, query, options);
        }
        CountResult result = count(dispatch, values, clock);
        query.addRows(result.updateCount());
        return result;
    }

    /** A cursor's rows always stream, and any others unless they are whole at once. */
    Result read(
            Dispatch dispatch,
            List<TypedValue> values,
            ExecutionOptions options,
            WorkClock clock,
            RunningQuery query,
            boolean forCursor) {
        state.activity().requireRoomForResult(openResults.size());
        Execution execution = new Execution(state, values, clock.flag(), null);
        Command.Answer answer = null;
        Batch first = null;
        boolean streams = false;
        try {
            dispatch.requirement().check(execution);
            answer = ((Command.Read) dispatch.command()).run(execution);
            if (!forCursor && answer.rows() instanceof ParkableRows rows) {
                first = rows.next();
                if (first == null || WholeResult.isAll(first, rows, options.maxRows())) {
                    query.addRows(first == null ? 0 : first.rowCount());
                    return new WholeResult(dispatch.kind(), execution, answer, first);
                }
            }
            streams = true;
        } finally {
            if (!streams) {
                close(answer, execution);
            }
        }
        return stream(dispatch.kind(), execution, answer, first, -1, clock, query, options);
    }

    private static void close(Command.@Nullable Answer answer, Execution execution) {
        try (execution) {
            if (answer != null) {
                answer.rows().close();
            }
        }
    }

    CountResult count(Dispatch dispatch, List<TypedValue> values, WorkClock clock) {
        StatementKind kind = dispatch.kind();
        if (dispatch.command() instanceof Command.Write write) {
            return write(
                    dispatch,
                    values,
                    clock,
                    execution -> new CountResult(kind, write.run(execution), timeZone(), execution.notices()));
        }
        if (dispatch.command() instanceof Command.Export export) {
            try (Execution execution = new Execution(state, values, clock.flag(), null)) {
                dispatch.requirement().check(execution);
                return new CountResult(kind, export.run(execution), timeZone(), execution.notices());
            }
        }
        try (Execution execution = new Execution(state, values, clock.flag(), null)) {
            dispatch.requirement().check(execution);
        }
        ((Command.Control) dispatch.command()).run(state, clock.flag());
        return new CountResult(kind, 0, timeZone(), List.of());
    }

    private ZoneId timeZone() {
        return state.settings().get(Setting.TIME_ZONE);
    }

    BatchAnswer runBatch(Preparation preparation, List<List<@Nullable Object>> parameterRows, ExecutionOptions options)
            throws SQLException {
        List<Long> counts = new ArrayList<>(parameterRows.size());
        Result result = calls.statement(preparation.sql(), options, (clock, query) -> {
            Statement statement = parse(preparation);
            DeclaredTypes declared = DeclaredTypes.of(preparation);
            List<List<TypedValue>> rows = parameterRows.stream()
                    .map(row -> bind(statement, declared, row))
                    .toList();
            if (statement instanceof Statement.Planned planned) {
                BatchTypes.unify(rows, planned.syntax().parameters());
            }
            Dispatch dispatch = enter(statement, options, query);
            Command command = dispatch.command();
            if (command instanceof Command.OfSession) {
                throw AsterismException.unsupported("a batch of statements about cursors or prepared statements");
            }
            boolean givesKeys = preparation.keys().wanted() && dispatch.kind().changesRows();
            if (!givesKeys && (command instanceof Command.Read || command instanceof Command.WriteAndAnswer)) {
                throw AsterismException.unsupported("a batch of statements that return rows");
            }
            if (command instanceof Command.WriteAndAnswer write && !rows.isEmpty()) {
                state.activity().requireRoomForResult(openResults.size());
                BiFunction<Execution, HeldRows, Command.Written> work = (execution, held) -> {
                    Command.WrittenBatch written = write.runBatch(execution, rows, held);
                    counts.clear();
                    counts.addAll(written.counts());
                    return written.all();
                };
                return writeAndAnswer(dispatch, List.of(), work, clock, query, options);
            }
            if (command instanceof Command.Write write && !rows.isEmpty()) {
                long[] written = write(dispatch, List.of(), clock, execution -> write.runBatch(execution, rows));
                Arrays.stream(written).forEach(counts::add);
            } else {
                rows.forEach(row -> counts.add(count(dispatch, row, clock).updateCount()));
            }
            long total = counts.stream().mapToLong(Long::longValue).sum();
            query.addRows(total);
            return new CountResult(dispatch.kind(), total, timeZone(), List.of());
        });
        return new BatchAnswer(counts, result.columns().isEmpty() ? null : result);
    }

    private Result writeAndAnswer(
            Dispatch dispatch,
            List<TypedValue> values,
            BiFunction<Execution, HeldRows, Command.Written> work,
            WorkClock clock,
            RunningQuery query,
            ExecutionOptions options) {
        HeldRows rows = new HeldRows(state.services().budgets().forStatement(state.settings()));
        try {
            Command.Written written = write(dispatch, values, clock, execution -> {
                rows.clear();
                return work.apply(execution, rows);
            });
            // The write has taken effect, so a timeout must no longer fail the statement.
            WorkClock unlimited = new WorkClock();
            Command.Answer answer = new Command.Answer(written.columns(), rows);
            Execution execution = new Execution(state, List.of(), unlimited.flag(), null);
            return stream(dispatch.kind(), execution, answer, null, written.count(), unlimited, query, options);
        } catch (RuntimeException | Error failure) {
            rows.close();
            throw failure;
        }
    }

    Statement parse(Preparation preparation) {
        String sql = Parameters.requireUnicode(
                state.followsPostgresql() ? SqlText.foldNames(preparation.sql()) : preparation.sql());
        Planner planner = state.services().planner();
        Statement statement = state.settings().get(Setting.PLAN_CACHE)
                ? state.services().statements().get(sql, planner::parse)
                : planner.parse(sql);
        GeneratedKeys keys = preparation.keys();
        return keys.wanted() ? statement.returning(new KeyColumns(keys.names(), keys.numbers())) : statement;
    }

    List<TypedValue> bind(Statement statement, DeclaredTypes declared, List<@Nullable Object> parameters) {
        if (parameters.size() != statement.parameterCount()) {
            throw new AsterismException(
                    SqlState.PARAMETER_COUNT_MISMATCH,
                    "the statement needs a value for each parameter: it has %d, and %d given"
                            .formatted(statement.parameterCount(), parameters.size()));
        }
        return declared.apply(Parameters.of(parameters, timeZone()), timeZone());
    }

    /** How to run a statement, once any transaction that it needs has begun. */
    Dispatch enter(Statement statement, ExecutionOptions options, RunningQuery query) {
        return enter(statement, dispatch(statement), options, query);
    }

    Dispatch enter(Statement statement, Dispatch dispatch, ExecutionOptions options, RunningQuery query) {
        boolean ofSession = (dispatch.kind() == StatementKind.SET && !belongsToTransaction(statement))
                || statement instanceof Statement.ShowOption;
        query.identify(
                dispatch.kind(), !options.autoCommit() || state.transactions().isOpen());
        Command command = dispatch.command();
        Transactions transactions = state.transactions();
        boolean writes = command instanceof Command.Write
                || command instanceof Command.WriteAndAnswer
                || dispatch.kind() == StatementKind.VACUUM;
        state.setReadOnlyConnection(options.readOnly());
        if (writes && state.isReadOnly()) {
            throw new AsterismException(
                    SqlState.READ_ONLY_TRANSACTION,
                    "cannot write in a read-only " + (options.readOnly() ? "connection" : "transaction"));
        }
        if (!options.autoCommit() && !ofSession) {
            transactions.begin(false);
        }
        return dispatch;
    }

    /** In PostgreSQL, a later failure of the same message undoes {@code SET ROLE}. */
    private boolean belongsToTransaction(Statement statement) {
        return (statement instanceof Statement.SetOption set && set.local())
                || (statement instanceof Statement.AccessControl control
                        && control.statement() instanceof AccessStatement.SetRole role
                        && (role.local() || state.followsPostgresql()));
    }

    <T> T write(Dispatch dispatch, List<TypedValue> values, WorkClock clock, Function<Execution, T> work) {
        return state.transactions().write(clock.flag(), transaction -> {
            try (Execution execution = new Execution(state, values, clock.flag(), transaction)) {
                dispatch.requirement().check(execution);
                return dispatch.kind().changesRows()
                        ? work.apply(execution)
                        : Upkeep.after(execution, dispatch.intent(), work);
            }
        });
    }

    /** Takes over the execution, the answer's rows, and their first batch if that has been read. */
    private Result stream(
            StatementKind kind,
            Execution execution,
            Command.Answer answer,
            @Nullable Batch first,
            long updateCount,
            WorkClock clock,
            RunningQuery query,
            ExecutionOptions options) {
        StreamingResult result = null;
        try {
            result = new StreamingResult(
                    kind, execution, answer, updateCount, clock, query, options.maxRows(), openResults::remove);
        } finally {
            if (result == null) {
                close(answer, execution);
            }
        }
        openResults.add(result);
        result.start(first);
        return result;
    }
}
