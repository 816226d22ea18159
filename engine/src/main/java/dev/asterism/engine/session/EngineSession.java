package dev.asterism.engine.session;

import dev.asterism.engine.access.RequiredRoles;
import dev.asterism.engine.activity.RunningQuery;
import dev.asterism.engine.client.ClientTypes;
import dev.asterism.engine.client.Failures;
import dev.asterism.engine.client.Parameters;
import dev.asterism.engine.command.Command;
import dev.asterism.engine.command.Commands;
import dev.asterism.engine.command.LoadCommand;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.HeldRows;
import dev.asterism.engine.execution.SessionState;
import dev.asterism.engine.execution.Transactions;
import dev.asterism.engine.file.FileAccess;
import dev.asterism.engine.file.FileLoad;
import dev.asterism.engine.file.Spool;
import dev.asterism.engine.setting.Setting;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.jdbc.backend.BatchAnswer;
import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.LoadReport;
import dev.asterism.jdbc.backend.LoadRequest;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.planner.limit.Watch;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one door into the engine: runs a connection's statements, each in the right transaction. */
public final class EngineSession implements Session {
    private final SessionState state;
    private final Consumer<EngineSession> onClose;
    private final Set<StreamingResult> openResults = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile CancelFlag running = new CancelFlag();
    private volatile boolean inCall;
    /** Why somebody else ended the session, if they did. */
    private volatile @Nullable AsterismException ending;

    /** The work of one statement. */
    private interface Work<T> {
        T run(WorkClock clock, RunningQuery query);
    }

    /** {@code onClose} runs once, when the session holds nothing any more. */
    public EngineSession(SessionState state, Consumer<EngineSession> onClose) {
        this.state = state;
        this.onClose = onClose;
        state.publish();
        state.activity().endsBy(this::end);
    }

    @Override
    public synchronized Description describe(String sql) throws SQLException {
        return call(() -> {
            WorkClock clock = startClock(ExecutionOptions.defaults());
            return watched(clock, () -> describe(parse(sql), clock));
        });
    }

    private Description describe(Statement statement, WorkClock clock) {
        List<TypedValue> unknown = Collections.nCopies(statement.parameterCount(), new TypedValue(DataType.NULL, null));
        try (Execution execution = new Execution(state, unknown, clock.flag(), null)) {
            Command.Shape shape = Commands.of(statement).describe(execution);
            return new Description(
                    ClientTypes.of(shape.columns()),
                    shape.parameterTypes().stream().map(ClientTypes::of).toList());
        }
    }

    @Override
    public synchronized Result execute(String sql, List<@Nullable Object> parameters, ExecutionOptions options)
            throws SQLException {
        return statement(sql, options, (clock, query) -> {
            Statement statement = parse(sql);
            List<TypedValue> values = bind(statement, parameters);
            Command command = enter(statement, options);
            if (command instanceof Command.Read read) {
                state.activity().requireRoomForResult(openResults.size());
                return stream(read::run, values, -1, clock, query, options);
            }
            if (command instanceof Command.WriteAndAnswer write) {
                state.activity().requireRoomForResult(openResults.size());
                return writeAndAnswer(values, write::run, clock, query, options);
            }
            CountResult result = count(command, values, clock);
            query.addRows(result.updateCount());
            return result;
        });
    }

    private CountResult count(Command command, List<TypedValue> values, WorkClock clock) {
        if (command instanceof Command.Write write) {
            return write(values, clock, execution -> counted(write.run(execution), execution.notices()));
        }
        if (command instanceof Command.Export export) {
            try (Execution execution = new Execution(state, values, clock.flag(), null)) {
                return counted(export.run(execution), execution.notices());
            }
        }
        ((Command.Control) command).run(state, clock.flag());
        return counted(0, List.of());
    }

    private CountResult counted(long count, List<String> notices) {
        return new CountResult(count, state.settings().get(Setting.TIME_ZONE), notices);
    }

    @Override
    public synchronized long[] executeBatch(
            String sql, List<List<@Nullable Object>> parameterRows, ExecutionOptions options) throws SQLException {
        return statement(sql, options, (clock, query) -> {
            Statement statement = parse(sql);
            List<List<TypedValue>> rows =
                    parameterRows.stream().map(row -> bind(statement, row)).toList();
            Command command = enter(statement, options);
            if (command instanceof Command.Read || command instanceof Command.WriteAndAnswer) {
                throw AsterismException.unsupported("a batch of statements that return rows");
            }
            if (command instanceof Command.Write write && !rows.isEmpty()) {
                long[] counts = write(List.of(), clock, execution -> write.runBatch(execution, rows));
                query.addRows(Arrays.stream(counts).sum());
                return counts;
            }
            return rows.stream()
                    .mapToLong(row -> count(command, row, clock).updateCount())
                    .toArray();
        });
    }

    @Override
    public synchronized BatchAnswer executeReturningBatch(
            String sql, List<List<@Nullable Object>> parameterRows, ExecutionOptions options) throws SQLException {
        List<Long> counts = new ArrayList<>();
        Result result = statement(sql, options, (clock, query) -> {
            Statement statement = parse(sql);
            List<List<TypedValue>> rows =
                    parameterRows.stream().map(row -> bind(statement, row)).toList();
            if (!(enter(statement, options) instanceof Command.WriteAndAnswer write) || rows.isEmpty()) {
                throw AsterismException.unsupported("returning the rows of a batch that changes none");
            }
            state.activity().requireRoomForResult(openResults.size());
            BiFunction<Execution, HeldRows, Command.Written> work = (execution, held) -> {
                Command.WrittenBatch written = write.runBatch(execution, rows, held);
                counts.clear();
                counts.addAll(written.counts());
                return written.all();
            };
            return writeAndAnswer(List.of(), work, clock, query, options);
        });
        return new BatchAnswer(counts, result);
    }

    private Result writeAndAnswer(
            List<TypedValue> values,
            BiFunction<Execution, HeldRows, Command.Written> work,
            WorkClock clock,
            RunningQuery query,
            ExecutionOptions options) {
        HeldRows rows = new HeldRows(state.services().budgets().forStatement(state.settings()));
        try {
            Command.Written written = write(values, clock, execution -> {
                rows.clear();
                return work.apply(execution, rows);
            });
            // The write has taken effect, so a timeout must no longer fail the statement.
            return stream(
                    execution -> new Command.Answer(written.columns(), rows),
                    List.of(),
                    written.count(),
                    new WorkClock(),
                    query,
                    options);
        } catch (RuntimeException | Error failure) {
            rows.close();
            throw failure;
        }
    }

    @Override
    public LoadReport load(LoadRequest request, Path file, ExecutionOptions options) throws SQLException {
        return load(FileLoad.of(request, () -> FileAccess.ANYWHERE.input(request.name(), file)), options);
    }

    @Override
    public LoadReport load(LoadRequest request, InputStream content, ExecutionOptions options) throws SQLException {
        try (Spool upload = newSpool()) {
            request.copy(content, LoadRequest.CHUNK_BYTES, options.cancellation(), upload::append);
            return load(FileLoad.of(request, () -> upload.asInput(request.name())), options);
        }
    }

    /** An empty file in the database's temporary space. The caller closes it. */
    public Spool newSpool() {
        return new Spool(state.services().budgets().temp());
    }

    public synchronized LoadReport load(FileLoad load, ExecutionOptions options) throws SQLException {
        return statement("COPY " + load.table(), options, (clock, query) -> {
            enter(new Statement.CopyFrom(load.tableName(), List.of(), load.fileName(), load.options()), options);
            LoadReport report = write(List.of(), clock, new LoadCommand(load)::run);
            query.addRows(report.rows());
            return report;
        });
    }

    /** Whether running a statement twice leaves all as running it once does, as with a query. */
    public synchronized boolean isRepeatable(String sql) {
        try {
            WorkClock clock = new WorkClock();
            Statement statement = watched(clock, () -> parse(sql));
            return statement instanceof Statement.SetOption
                    || (Commands.of(statement) instanceof Command.Read && !(statement instanceof Statement.Backup));
        } catch (AsterismException failure) {
            return failure.state() == SqlState.SYNTAX_ERROR;
        }
    }

    @Override
    public synchronized boolean inTransaction() {
        return state.transactions().isOpen();
    }

    @Override
    public boolean isValid(Duration timeout) {
        return !closed.get() && ending == null;
    }

    @Override
    public OptionalDouble progress() {
        return state.activity().progress();
    }

    @Override
    public void close() throws SQLException {
        boolean first = closed.compareAndSet(false, true);
        running.cancel();
        synchronized (this) {
            if (first) {
                Failures.run(this::release);
            }
        }
    }

    /** Ends the session for another one. It never waits for a call, since two sessions may end each other. */
    private void end(AsterismException reason) {
        ending = reason;
        running.cancel();
        if (!inCall) {
            closeEnded();
        }
    }

    private void closeEnded() {
        if (closed.compareAndSet(false, true)) {
            synchronized (this) {
                release();
            }
        }
    }

    private <T> T call(Supplier<T> work) throws SQLException {
        return Failures.translating(() -> {
            inCall = true;
            try {
                return work.get();
            } catch (AsterismException failure) {
                AsterismException reason = ending;
                throw reason != null && failure.state() == SqlState.QUERY_CANCELLED ? reason : failure;
            } finally {
                state.publish();
                // In this order, an end from another thread either closes the session itself or is seen here.
                inCall = false;
                if (ending != null) {
                    closeEnded();
                }
            }
        });
    }

    /** Runs a statement where the system tables see it. A result that streams ends the query itself. */
    private <T> T statement(String sql, ExecutionOptions options, Work<T> work) throws SQLException {
        return call(() -> {
            WorkClock clock = startClock(options);
            RunningQuery query = state.activity().begin(sql, clock.flag());
            try {
                T outcome = watched(clock, () -> work.run(clock, query));
                if (!(outcome instanceof StreamingResult)) {
                    query.end(null);
                }
                return outcome;
            } catch (RuntimeException | Error failure) {
                query.end(failure);
                throw failure;
            }
        });
    }

    private <T> T watched(WorkClock clock, Supplier<T> work) {
        return Watch.over(clock.flag(), state.services().budgets().shared(), work);
    }

    private void release() {
        try {
            openResults.forEach(StreamingResult::abandon);
            state.end();
        } finally {
            state.activity().close();
            onClose.accept(this);
        }
    }

    private WorkClock startClock(ExecutionOptions options) {
        WorkClock clock = new WorkClock(options.timeout(), state.settings().get(Setting.STATEMENT_TIMEOUT));
        // In this order, a close from another thread is either seen here or cancels this flag.
        running = clock.flag();
        AsterismException reason = ending;
        if (reason != null) {
            throw reason;
        }
        if (closed.get()) {
            throw new AsterismException(SqlState.CONNECTION_DOES_NOT_EXIST, "the connection is closed");
        }
        options.cancellation().onCancel(clock.flag()::cancel);
        return clock;
    }

    private Statement parse(String sql) {
        Function<String, Statement> parser = text -> state.services().planner().parse(Parameters.requireUnicode(text));
        return state.settings().get(Setting.PLAN_CACHE)
                ? state.services().statements().get(sql, parser)
                : parser.apply(sql);
    }

    private static List<TypedValue> bind(Statement statement, List<@Nullable Object> parameters) {
        if (parameters.size() != statement.parameterCount()) {
            throw new AsterismException(
                    SqlState.PARAMETER_COUNT_MISMATCH,
                    "the statement needs a value for each ?: it has %d, and %d given"
                            .formatted(statement.parameterCount(), parameters.size()));
        }
        return Parameters.of(parameters);
    }

    /** The statement's command, once it is known to be allowed and any transaction that it needs has begun. */
    private Command enter(Statement statement, ExecutionOptions options) {
        state.login().require(RequiredRoles.of(statement), "this statement");
        Command command = Commands.of(statement);
        Transactions transactions = state.transactions();
        boolean writes = command instanceof Command.Write
                || command instanceof Command.WriteAndAnswer
                || statement instanceof Statement.Vacuum;
        if (writes && (options.readOnly() || transactions.isReadOnly())) {
            throw new AsterismException(
                    SqlState.READ_ONLY_TRANSACTION,
                    "cannot write in a read-only " + (options.readOnly() ? "connection" : "transaction"));
        }
        if (!options.autoCommit()
                && !(statement instanceof Statement.SetOption || statement instanceof Statement.ShowOption)) {
            transactions.begin(false);
        }
        return command;
    }

    private <T> T write(List<TypedValue> values, WorkClock clock, Function<Execution, T> work) {
        return state.transactions().write(clock.flag(), transaction -> {
            try (Execution execution = new Execution(state, values, clock.flag(), transaction)) {
                return work.apply(execution);
            }
        });
    }

    private Result stream(
            Function<Execution, Command.Answer> answer,
            List<TypedValue> values,
            long updateCount,
            WorkClock clock,
            RunningQuery query,
            ExecutionOptions options) {
        Execution execution = new Execution(state, values, clock.flag(), null);
        StreamingResult result = null;
        try {
            result = new StreamingResult(
                    execution,
                    answer.apply(execution),
                    updateCount,
                    clock,
                    query,
                    options.maxRows(),
                    openResults::remove);
        } finally {
            if (result == null) {
                execution.close();
            }
        }
        openResults.add(result);
        result.start();
        return result;
    }
}
