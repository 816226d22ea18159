package dev.asterism.engine.session;

import dev.asterism.engine.access.Login;
import dev.asterism.engine.client.ClientTypes;
import dev.asterism.engine.client.DeclaredTypes;
import dev.asterism.engine.client.Failures;
import dev.asterism.engine.command.ClientCopy;
import dev.asterism.engine.command.Command;
import dev.asterism.engine.command.Commands;
import dev.asterism.engine.command.Dispatch;
import dev.asterism.engine.command.LoadCommand;
import dev.asterism.engine.command.PreviewCommand;
import dev.asterism.engine.command.Profiling;
import dev.asterism.engine.command.Requirement;
import dev.asterism.engine.execution.SessionState;
import dev.asterism.engine.file.FileAccess;
import dev.asterism.engine.file.FileLoad;
import dev.asterism.engine.file.Spool;
import dev.asterism.jdbc.backend.BatchAnswer;
import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.LoadReport;
import dev.asterism.jdbc.backend.LoadRequest;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.backend.StatementKind;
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
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one door into the engine. It takes one call at a time. {@link SessionCalls} lists each call and lets others stop it,
 * and {@link StatementRunner} runs its statement.
 */
public final class EngineSession implements Session {
    private final SessionState state;
    private final Consumer<EngineSession> onClose;
    private final SessionCalls calls;
    private final StatementRunner statements;

    /** A use of a session. */
    public interface Call<T> {
        T run() throws SQLException;
    }

    /** {@code onClose} runs once, when the session holds nothing any more. */
    public EngineSession(SessionState state, Consumer<EngineSession> onClose) {
        this.state = state;
        this.onClose = onClose;
        this.calls = new SessionCalls(state, this::release);
        this.statements = new StatementRunner(this, state, calls);
        state.publish();
        state.activity().endsBy(calls::end);
    }

    @Override
    public Prepared prepare(Preparation preparation) {
        return new EnginePrepared(this, preparation, DeclaredTypes.of(preparation));
    }

    synchronized Description describe(Preparation preparation, DeclaredTypes declared) throws SQLException {
        return calls.examine(preparation.sql(), clock -> {
            Statement statement = statements.parse(preparation);
            Command.Shape shape = statements.shapeOf(statement, declared, clock);
            return new Description(
                    statements.dispatch(statement).kind(),
                    ClientTypes.of(shape.columns()),
                    declared.describe(shape.parameterTypes()));
        });
    }

    synchronized List<DataType> parameterTypes(EnginePrepared prepared) throws SQLException {
        Preparation preparation = prepared.preparation();
        return calls.examine(
                preparation.sql(),
                clock -> statements
                        .shapeOf(statements.parse(preparation), prepared.declared(), clock)
                        .parameterTypes());
    }

    synchronized Statement parsed(String sql) throws SQLException {
        return calls.examine(sql, clock -> statements.parse(Preparation.of(sql)));
    }

    synchronized BatchAnswer runBatch(
            Preparation preparation, List<List<@Nullable Object>> parameterRows, ExecutionOptions options)
            throws SQLException {
        return statements.runBatch(preparation, parameterRows, options);
    }

    synchronized Result run(EnginePrepared prepared, List<@Nullable Object> parameters, ExecutionOptions options)
            throws SQLException {
        return calls.statement(prepared.preparation().sql(), options, (clock, query) -> {
            Statement statement = prepared.statement(statements);
            List<TypedValue> values = statements.bind(statement, prepared.declared(), parameters);
            return statements.perform(statement, values, options, clock, query);
        });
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
        return calls.statement(sql, options, (clock, query) -> {
            Preparation preparation = Preparation.of(sql);
            Statement statement = statements.parse(preparation);
            List<TypedValue> values = statements.bind(statement, DeclaredTypes.of(preparation), List.of());
            CountResult result = statements.count(
                    statements.enter(statement, withStream.apply(statement), options, query), values, clock);
            query.addRows(result.updateCount());
            return result;
        });
    }

    SessionState state() {
        return state;
    }

    KeptObjects kept() {
        return statements.kept();
    }

    /** A statement's plan, as {@link Profiling} gives it. */
    public Result profile(String sql, boolean measure, ExecutionOptions options) throws SQLException {
        Preparation preparation = Preparation.of(sql);
        return readForTool(sql, options, () -> {
            Statement statement = statements.parse(preparation);
            statements.bind(statement, DeclaredTypes.of(preparation), List.of());
            return Profiling.of(statement, measure);
        });
    }

    /** The first rows of a client's file. Nothing is loaded. */
    public Result preview(FileLoad load, ExecutionOptions options) throws SQLException {
        return readForTool("COPY " + load.fileName(), options, new PreviewCommand(load)::dispatch);
    }

    private synchronized Result readForTool(String text, ExecutionOptions options, Supplier<Dispatch> made)
            throws SQLException {
        return calls.statement(text, options, (clock, query) -> {
            Dispatch dispatch = made.get();
            query.identify(dispatch.kind(), inTransaction());
            return statements.read(dispatch, List.of(), options, clock, query, false);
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
        return calls.statement("COPY " + load.table(), options, (clock, query) -> {
            Dispatch dispatch = statements
                    .enter(
                            new Statement.CopyFrom(load.tableName(), List.of(), load.fileName(), load.options()),
                            options,
                            query)
                    .requiring(Requirement.load(load.tableName()));
            LoadReport report = statements.write(dispatch, List.of(), clock, new LoadCommand(load)::run);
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
            Dispatch dispatch = Commands.of(calls.watched(clock, () -> statements.parse(preparation)));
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
        return calls.isOpen();
    }

    @Override
    public OptionalDouble progress() {
        return state.activity().progress();
    }

    @Override
    public void close() throws SQLException {
        boolean first = calls.stop();
        synchronized (this) {
            if (first) {
                Failures.run(this::release);
            }
        }
    }

    void requireOpen() {
        calls.requireOpen();
    }

    private synchronized void release() {
        try {
            statements.abandonResults();
            state.end();
        } finally {
            state.activity().close();
            onClose.accept(this);
        }
    }
}
