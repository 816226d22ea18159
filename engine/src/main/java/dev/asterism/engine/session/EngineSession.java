package dev.asterism.engine.session;

import dev.asterism.engine.access.Discretion;
import dev.asterism.engine.access.Login;
import dev.asterism.engine.activity.RunningQuery;
import dev.asterism.engine.client.ClientTypes;
import dev.asterism.engine.client.DeclaredTypes;
import dev.asterism.engine.client.Failures;
import dev.asterism.engine.client.Parameters;
import dev.asterism.engine.command.ClientCopy;
import dev.asterism.engine.command.Command;
import dev.asterism.engine.command.Commands;
import dev.asterism.engine.command.Dispatch;
import dev.asterism.engine.command.LoadCommand;
import dev.asterism.engine.command.PreviewCommand;
import dev.asterism.engine.command.Profiling;
import dev.asterism.engine.command.ProtocolCopy;
import dev.asterism.engine.command.Requirement;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.HeldRows;
import dev.asterism.engine.execution.SessionState;
import dev.asterism.engine.execution.Transactions;
import dev.asterism.engine.file.FileAccess;
import dev.asterism.engine.file.FileLoad;
import dev.asterism.engine.file.Spool;
import dev.asterism.engine.permission.Upkeep;
import dev.asterism.engine.setting.Setting;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.jdbc.backend.BatchAnswer;
import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.GeneratedKeys;
import dev.asterism.jdbc.backend.LoadReport;
import dev.asterism.jdbc.backend.LoadRequest;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.text.SqlText;
import dev.asterism.planner.limit.Watch;
import dev.asterism.planner.statement.AccessStatement;
import dev.asterism.planner.statement.KeyColumns;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.type.DataType;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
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
    private final KeptObjects kept;
    /** Why somebody else ended the session, if they did. */
    private volatile @Nullable AsterismException ending;

    /** A use of a session. */
    public interface Call<T> {
        T run() throws SQLException;
    }

    /** The work of one statement. */
    private interface Work<T> {
        T run(WorkClock clock, RunningQuery query);
    }

    /** {@code onClose} runs once, when the session holds nothing any more. */
    public EngineSession(SessionState state, Consumer<EngineSession> onClose) {
        this.state = state;
        this.onClose = onClose;
        this.kept = new KeptObjects(this, state);
        state.publish();
        state.activity().endsBy(this::end);
    }

    @Override
    public Prepared prepare(Preparation preparation) {
        return new EnginePrepared(this, preparation, DeclaredTypes.of(preparation));
    }

    synchronized Description describe(Preparation preparation, DeclaredTypes declared) throws SQLException {
        return examine(preparation.sql(), clock -> {
            Statement statement = parse(preparation);
            Command.Shape shape = shapeOf(statement, declared, clock);
            return new Description(
                    dispatch(statement).kind(),
                    ClientTypes.of(shape.columns()),
                    declared.describe(shape.parameterTypes()));
        });
    }

    synchronized List<DataType> parameterTypes(EnginePrepared prepared) throws SQLException {
        Preparation preparation = prepared.preparation();
        return examine(
                preparation.sql(),
                clock -> shapeOf(parse(preparation), prepared.declared(), clock).parameterTypes());
    }

    synchronized Statement parsed(String sql) throws SQLException {
        return examine(sql, clock -> parse(Preparation.of(sql)));
    }

    /** Looks at a statement without running it. */
    private <T> T examine(String sql, Function<WorkClock, T> work) throws SQLException {
        return call(() -> {
            WorkClock clock = startClock(ExecutionOptions.defaults());
            try {
                return watched(clock, () -> work.apply(clock));
            } catch (AsterismException failure) {
                // A refusal is listed and audited, although nothing ran. So is any failure that a client cannot go on
                // from.
                if (failure.state() == SqlState.NOT_ALLOWED || state.followsPostgresql()) {
                    begin(sql, clock).end(failure);
                }
                throw failure;
            }
        });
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

    private Dispatch dispatch(Statement statement) {
        return state.followsPostgresql() ? ProtocolCopy.dispatch(statement) : Commands.of(statement);
    }

    synchronized Result run(
            Preparation preparation,
            DeclaredTypes declared,
            List<@Nullable Object> parameters,
            ExecutionOptions options)
            throws SQLException {
        return statement(preparation.sql(), options, (clock, query) -> {
            Statement statement = parse(preparation);
            return perform(statement, bind(statement, declared, parameters), options, clock, query);
        });
    }

    /** Runs a cursor's query, inside the call that declares it. */
    StreamingResult open(Statement.Query statement, List<TypedValue> values, ExecutionOptions options) {
        return (StreamingResult) listed(
                statement.syntax().sql(), options, (clock, query) -> perform(statement, values, options, clock, query));
    }

    Result perform(
            Statement statement,
            List<TypedValue> values,
            ExecutionOptions options,
            WorkClock clock,
            RunningQuery query) {
        Dispatch dispatch = enter(statement, options, query);
        if (dispatch.command() instanceof Command.OfSession own) {
            return kept.run(own.statement(), dispatch.kind(), values, options, clock, query);
        } else if (dispatch.kind() == StatementKind.ROLLBACK) {
            kept.beforeRollback();
        }
        if (dispatch.command() instanceof Command.Read) {
            return read(dispatch, values, options, clock, query);
        }
        if (dispatch.command() instanceof Command.WriteAndAnswer write) {
            state.activity().requireRoomForResult(openResults.size());
            return writeAndAnswer(dispatch, values, write::run, clock, query, options);
        }
        CountResult result = count(dispatch, values, clock);
        query.addRows(result.updateCount());
        return result;
    }

    private Result read(
            Dispatch dispatch, List<TypedValue> values, ExecutionOptions options, WorkClock clock, RunningQuery query) {
        state.activity().requireRoomForResult(openResults.size());
        Function<Execution, Command.Answer> answer = execution -> {
            dispatch.requirement().check(execution);
            return ((Command.Read) dispatch.command()).run(execution);
        };
        return stream(dispatch.kind(), answer, values, -1, clock, query, options);
    }

    private CountResult count(Dispatch dispatch, List<TypedValue> values, WorkClock clock) {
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

    synchronized BatchAnswer runBatch(
            Preparation preparation, List<List<@Nullable Object>> parameterRows, ExecutionOptions options)
            throws SQLException {
        List<Long> counts = new ArrayList<>(parameterRows.size());
        Result result = statement(preparation.sql(), options, (clock, query) -> {
            Statement statement = parse(preparation);
            List<List<TypedValue>> rows = parameterRows.stream()
                    .map(row -> bind(statement, DeclaredTypes.of(preparation), row))
                    .toList();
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
            return stream(
                    dispatch.kind(),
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

    @Override
    public LoadReport copyIn(String sql, String name, InputStream content, ExecutionOptions options)
            throws SQLException {
        try (Spool upload = newSpool()) {
            LoadRequest.ofCopy(name).copy(content, LoadRequest.CHUNK_BYTES, options.cancellation(), upload::append);
            return copyIn(sql, name, upload, options);
        }
    }

    /** For rows that have been gathered. */
    public synchronized LoadReport copyIn(String sql, String name, Spool upload, ExecutionOptions options)
            throws SQLException {
        CountResult result = copy(sql, statement -> ClientCopy.in(statement, upload.asInput(name)), options);
        return new LoadReport(result.updateCount(), 0, false, result.notices());
    }

    @Override
    public synchronized long copyOut(String sql, OutputStream content, ExecutionOptions options) throws SQLException {
        return copy(sql, statement -> ClientCopy.out(statement, content), options)
                .updateCount();
    }

    synchronized CountResult copy(String sql, Function<Statement, Dispatch> withStream, ExecutionOptions options)
            throws SQLException {
        return statement(sql, options, (clock, query) -> {
            Preparation preparation = Preparation.of(sql);
            Statement statement = parse(preparation);
            List<TypedValue> values = bind(statement, DeclaredTypes.of(preparation), List.of());
            CountResult result = count(enter(statement, withStream.apply(statement), options, query), values, clock);
            query.addRows(result.updateCount());
            return result;
        });
    }

    SessionState state() {
        return state;
    }

    KeptObjects kept() {
        return kept;
    }

    /** A statement's plan, as {@link Profiling} gives it. */
    public Result profile(String sql, boolean measure, ExecutionOptions options) throws SQLException {
        Preparation preparation = Preparation.of(sql);
        return readForTool(sql, options, () -> {
            Statement statement = parse(preparation);
            bind(statement, DeclaredTypes.of(preparation), List.of());
            return Profiling.of(statement, measure);
        });
    }

    /** The first rows of a client's file. Nothing is loaded. */
    public Result preview(FileLoad load, ExecutionOptions options) throws SQLException {
        return readForTool("COPY " + load.fileName(), options, new PreviewCommand(load)::dispatch);
    }

    private synchronized Result readForTool(String text, ExecutionOptions options, Supplier<Dispatch> made)
            throws SQLException {
        return statement(text, options, (clock, query) -> {
            Dispatch dispatch = made.get();
            query.identify(dispatch.kind(), inTransaction());
            return read(dispatch, List.of(), options, clock, query);
        });
    }

    /** Makes a call whose statements stay out of the recent queries. It is for a tool's own SQL, and never a user's. */
    public synchronized <T> T unlisted(Call<T> call) throws SQLException {
        state.activity().setListed(false);
        try {
            return call.run();
        } finally {
            state.activity().setListed(true);
        }
    }

    /** Its number in the system tables. */
    public long id() {
        return state.activity().id();
    }

    /** An empty file in the database's temporary space. The caller closes it. */
    public Spool newSpool() {
        return new Spool(state.services().budgets().temp());
    }

    public synchronized LoadReport load(FileLoad load, ExecutionOptions options) throws SQLException {
        return statement("COPY " + load.table(), options, (clock, query) -> {
            Dispatch dispatch = enter(
                            new Statement.CopyFrom(load.tableName(), List.of(), load.fileName(), load.options()),
                            options,
                            query)
                    .requiring(Requirement.load(load.tableName()));
            LoadReport report = write(dispatch, List.of(), clock, new LoadCommand(load)::run);
            query.addRows(report.rows());
            return report;
        });
    }

    /** The current role, with its built-in role, by what is committed. It does not wait for a call. */
    public Login login() throws SQLException {
        return Failures.translating(() -> {
            try (Snapshot snapshot = state.services().store().snapshot()) {
                return state.roles()
                        .committedRights(snapshot.catalog().permissions())
                        .asLogin();
            }
        });
    }

    /** Whether the current role could load a file into any table at all. */
    public synchronized boolean mayLoad() throws SQLException {
        return Failures.translating(() -> state.roles().rights().mayLoad());
    }

    /** How often this session has called {@code nextval} or {@code setval}. */
    public long sequenceMoves() {
        return state.sequenceMoves();
    }

    /** Whether running a statement twice leaves all as running it once does, as with a query. */
    public synchronized boolean isRepeatable(Preparation preparation) {
        try {
            WorkClock clock = new WorkClock();
            Dispatch dispatch = Commands.of(watched(clock, () -> parse(preparation)));
            return dispatch.kind() == StatementKind.SET
                    || (dispatch.command() instanceof Command.Read && dispatch.kind() != StatementKind.BACKUP);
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
        return call(() -> listed(sql, options, work));
    }

    private <T> T listed(String sql, ExecutionOptions options, Work<T> work) {
        WorkClock clock = startClock(options);
        RunningQuery query = begin(sql, clock);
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
    }

    private RunningQuery begin(String sql, WorkClock clock) {
        RunningQuery query = state.activity().begin(sql, clock.flag());
        query.runsAs(state.roles().currentName());
        return query;
    }

    private <T> T watched(WorkClock clock, Supplier<T> work) {
        try {
            return Watch.over(clock.flag(), state.services().budgets().shared(), work);
        } catch (AsterismException failure) {
            throw Discretion.concerns(failure)
                    ? Discretion.applied(
                            failure,
                            state.roles().rights(),
                            state.transactions().catalog())
                    : failure;
        }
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
        requireOpen();
        options.cancellation().onCancel(clock.flag()::cancel);
        return clock;
    }

    void requireOpen() {
        AsterismException reason = ending;
        if (reason != null) {
            throw reason;
        }
        if (closed.get()) {
            throw new AsterismException(SqlState.CONNECTION_DOES_NOT_EXIST, "the connection is closed");
        }
    }

    Statement parse(Preparation preparation) {
        String sql = state.followsPostgresql() ? SqlText.foldNames(preparation.sql()) : preparation.sql();
        Function<String, Statement> parser = text -> state.services().planner().parse(Parameters.requireUnicode(text));
        Statement statement = state.settings().get(Setting.PLAN_CACHE)
                ? state.services().statements().get(sql, parser)
                : parser.apply(sql);
        GeneratedKeys keys = preparation.keys();
        return keys.wanted() ? statement.returning(new KeyColumns(keys.names(), keys.numbers())) : statement;
    }

    private List<TypedValue> bind(Statement statement, DeclaredTypes declared, List<@Nullable Object> parameters) {
        if (parameters.size() != statement.parameterCount()) {
            throw new AsterismException(
                    SqlState.PARAMETER_COUNT_MISMATCH,
                    "the statement needs a value for each parameter: it has %d, and %d given"
                            .formatted(statement.parameterCount(), parameters.size()));
        }
        return declared.apply(Parameters.of(parameters, timeZone()), timeZone());
    }

    /** How to run a statement, once any transaction that it needs has begun. */
    private Dispatch enter(Statement statement, ExecutionOptions options, RunningQuery query) {
        return enter(statement, dispatch(statement), options, query);
    }

    private Dispatch enter(Statement statement, Dispatch dispatch, ExecutionOptions options, RunningQuery query) {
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

    private <T> T write(Dispatch dispatch, List<TypedValue> values, WorkClock clock, Function<Execution, T> work) {
        return state.transactions().write(clock.flag(), transaction -> {
            try (Execution execution = new Execution(state, values, clock.flag(), transaction)) {
                dispatch.requirement().check(execution);
                return dispatch.kind().changesRows()
                        ? work.apply(execution)
                        : Upkeep.after(execution, dispatch.intent(), work);
            }
        });
    }

    private Result stream(
            StatementKind kind,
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
                    kind,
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
