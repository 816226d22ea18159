package dev.asterism.server.postgres;

import dev.asterism.engine.file.Spool;
import dev.asterism.engine.session.PostgresqlSession;
import dev.asterism.jdbc.backend.Cancellation;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.text.SqlScript;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers the messages that run statements. A simple query is a text of several. An extended one comes in steps: {@code Parse}
 * makes a statement, {@code Bind} a portal of it, and {@code Execute} runs that. A round ends with a simple query or a {@code Sync}.
 */
final class Queries {
    private final PostgresqlSession session;
    private final Transaction transaction;
    private final Canceller canceller;
    private final MessageReader in;
    private final Replies replies;
    private final ParsedStatements statements;
    private final Portals portals;
    private final int mostBytes;
    private Source source = Source.NONE;

    Queries(
            PostgresqlSession session,
            Transaction transaction,
            Canceller canceller,
            MessageReader in,
            Replies replies,
            int mostBytes) {
        this.session = session;
        this.transaction = transaction;
        this.canceller = canceller;
        this.in = in;
        this.replies = replies;
        this.statements = new ParsedStatements(session);
        this.mostBytes = mostBytes;
        this.portals = new Portals(mostBytes);
    }

    /** The statement that the message at hand is about, for the position of an error. */
    Source source() {
        return source;
    }

    void forgetSource() {
        source = Source.NONE;
    }

    void simple(Message message) throws IOException, SQLException {
        String text = message.string();
        message.end();
        statements.remove("");
        portals.close("");
        List<SqlScript.Part> parts = SqlScript.split(text);
        if (parts.isEmpty()) {
            replies.signal('I');
        }
        // A syntax error anywhere stops the whole text before it begins.
        List<PostgresqlSession.Outline> outlines = new ArrayList<>();
        for (SqlScript.Part part : parts) {
            source = new Source(text, part.start());
            outlines.add(session.outline(part.sql()));
        }
        for (int place = 0; place < parts.size(); place++) {
            source = new Source(text, parts.get(place).start());
            Prepared prepared =
                    session.engine().prepare(Preparation.of(parts.get(place).sql()));
            ExecutionOptions options = options(place == parts.size() - 1, new Cancellation());
            if (outlines.get(place).copyOptions().isPresent()) {
                copy(outlines.get(place), prepared, List.of(), options);
                continue;
            }
            Result result = run(outlines.get(place).kind(), prepared, List.of(), options);
            try (Answer answer = new Answer(result, Formats.TEXT, replies)) {
                if (!result.columns().isEmpty()) {
                    replies.rowDescription(result.columns(), Formats.TEXT);
                }
                answer.send(0);
            }
        }
    }

    void parse(Message message) throws IOException, SQLException {
        String name = message.string();
        String text = message.string();
        List<Long> declared = new ArrayList<>();
        for (int left = message.unsigned16(); left > 0; left--) {
            declared.add(Integer.toUnsignedLong(message.int32()));
        }
        message.end();
        if (name.isEmpty()) {
            statements.remove(name);
        }
        source = new Source(text, 0);
        statements.add(name, SqlScript.split(text).isEmpty() ? ParsedStatement.empty(session) : parse(text, declared));
        replies.signal('1');
    }

    private ParsedStatement parse(String text, List<Long> declared) throws SQLException {
        PostgresqlSession.Outline outline = session.outline(text);
        transaction.requireUsableFor(outline.kind());
        return ParsedStatement.of(session.prepare(text, outline, declared), outline);
    }

    void bind(Message message) throws IOException, SQLException {
        String name = message.string();
        ParsedStatement statement = statements.find(message.string());
        transaction.requireUsableFor(statement.kind());
        List<@Nullable Object> parameters = statement.readParameters(message);
        Formats formats = Formats.read(message);
        message.end();
        if (!statement.columns().isEmpty()) {
            formats.requireFor(statement.columns().size(), "columns");
        }
        portals.add(name, new Portal(statement, parameters, formats, message.size()));
        replies.signal('2');
    }

    void describe(Message message) throws IOException, SQLException {
        boolean ofStatement = isAboutStatement(message);
        String name = message.string();
        message.end();
        if (!ofStatement && !portals.has(name) && !name.isEmpty()) {
            describe(session.columnsOfCursor(name), Formats.TEXT);
            return;
        } else if (!ofStatement) {
            Portal portal = portals.find(name);
            describe(portal.statement.columns(), portal.formats);
            return;
        }
        ParsedStatement statement = statements.find(name);
        List<Long> oids = statement.parameterOids();
        MessageWriter out = replies.out().begin('t').int16(oids.size());
        oids.forEach(oid -> out.int32(oid.intValue()));
        out.end();
        describe(statement.columns(), Formats.TEXT);
    }

    private void describe(List<ResultColumn> columns, Formats formats) throws IOException {
        if (columns.isEmpty()) {
            replies.signal('n');
        } else {
            replies.rowDescription(columns, formats);
        }
    }

    void execute(Message message) throws IOException, SQLException {
        String name = message.string();
        Portal portal = portals.find(name);
        int limit = message.int32();
        message.end();
        ParsedStatement statement = portal.statement;
        if (statement.isEmpty()) {
            replies.signal('I');
            return;
        }
        transaction.requireUsableFor(statement.kind());
        source = new Source(statement.prepared().preparation().sql(), 0);
        canceller.watch(portal.cancellation);
        if (statement.outline().copyOptions().isPresent()) {
            portals.close(name);
            copy(
                    statement.outline(),
                    statement.prepared(),
                    portal.parameters,
                    options(isLastOfRound(), portal.cancellation));
            return;
        } else if (portal.answer == null) {
            portal.answer = start(statement, portal);
        }
        try {
            portal.answer.send(limit);
        } catch (SQLException | RuntimeException | VirtualMachineError failure) {
            portals.close(name);
            throw failure;
        }
    }

    private Answer start(ParsedStatement statement, Portal portal) throws IOException, SQLException {
        if (statement.kind() != StatementKind.SELECT && !statement.columns().isEmpty()) {
            // A write must not happen if its rows are then refused, since the client will run it again.
            statement.requireColumns(statement.prepared().describe().columns());
        }
        Result result = run(
                statement.kind(),
                statement.prepared(),
                portal.parameters,
                options(isLastOfRound(), portal.cancellation));
        try {
            statement.requireColumns(result.columns());
        } catch (SQLException changed) {
            result.close();
            throw changed;
        }
        return new Answer(result, portal.formats, replies);
    }

    private boolean isLastOfRound() throws IOException {
        return !transaction.isImplicit() || in.peek() == 'S';
    }

    private void copy(
            PostgresqlSession.Outline outline,
            Prepared prepared,
            List<@Nullable Object> parameters,
            ExecutionOptions options)
            throws IOException, SQLException {
        transaction.requireUsableFor(outline.kind());
        Map<String, String> given = outline.copyOptions().orElseThrow();
        if (outline.kind() == StatementKind.COPY_TO) {
            new CopyOut(new CopyFormat(given), replies).send(prepared.execute(parameters, options));
            return;
        }
        List<ResultColumn> columns = prepared.describe().columns();
        replies.beginCopy('G', CopyFormat.isBinary(given), columns.size());
        replies.out().flush();
        try (Spool rows = session.engine().newSpool()) {
            new CopyIn(in, options.cancellation(), mostBytes).gather(rows, CopyFormat.isBinary(given), columns);
            replies.complete(
                    StatementKind.COPY_FROM,
                    session.copyIn(prepared.preparation().sql(), rows, options));
        }
    }

    /** A statement that is alone in its round commits by itself, and so is run again after a conflict. */
    private ExecutionOptions options(boolean lastOfRound, Cancellation cancellation) {
        canceller.watch(cancellation);
        return new ExecutionOptions(lastOfRound, false, 0, Duration.ZERO, cancellation);
    }

    private Result run(
            StatementKind kind, Prepared prepared, List<@Nullable Object> parameters, ExecutionOptions options)
            throws IOException, SQLException {
        transaction.requireUsableFor(kind);
        if (Transaction.ends(kind)) {
            portals.closeAll();
        }
        Result result = transaction.execute(kind, prepared, parameters, options);
        if (kind == StatementKind.DEALLOCATE
                || kind == StatementKind.DEALLOCATE_ALL
                || kind == StatementKind.DISCARD_ALL) {
            statements.followSession();
        }
        return result;
    }

    void close(Message message) throws IOException, SQLException {
        boolean ofStatement = isAboutStatement(message);
        String name = message.string();
        message.end();
        if (ofStatement) {
            statements.remove(name);
        } else {
            portals.close(name);
        }
        replies.signal('3');
    }

    private static boolean isAboutStatement(Message message) throws SQLException {
        byte kind = message.int8();
        if (kind != 'S' && kind != 'P') {
            throw States.violation("the message names neither a statement nor a portal");
        }
        return kind == 'S';
    }

    /** Commits an implicit transaction. Portals last only as long as their transaction. */
    void endRound() throws SQLException {
        if (transaction.isImplicit()) {
            portals.closeAll();
            transaction.commitImplicit();
        }
    }
}
