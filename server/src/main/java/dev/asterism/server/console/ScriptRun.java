package dev.asterism.server.console;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.asterism.engine.session.EngineSession;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.error.ErrorFields;
import dev.asterism.jdbc.text.SqlScript;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** One run of the editor's text. Places in a reply are offsets in that text. */
final class ScriptRun {
    /** Of a longer script, only the last results are kept. */
    private static final int MAX_RESULTS = 100;
    /** Each result gets this much, however large those before it were. */
    private static final int LEAST_CHARACTERS = 32 << 10;

    /** After these the session may have other temporary tables. */
    private static final Pattern DEFINES = Pattern.compile("(CREATE|ALTER|DROP|DISCARD|COMMIT|ROLLBACK).*");

    private final EngineSession session;
    private final ExecutionOptions options;
    private final int maxRows;
    private final ObjectNode reply = JsonNodeFactory.instance.objectNode();
    private final ArrayNode results = reply.putArray("results");
    private long charactersLeft = TextRows.MAX_CHARACTERS;
    private int omitted;
    private boolean defined;

    ScriptRun(EngineSession session, ExecutionOptions options, int maxRows) {
        this.session = session;
        this.options = options;
        this.maxRows = maxRows;
    }

    /** Runs the statements until one fails, and gives the start of each one's rows. */
    ObjectNode all(String script) {
        List<SqlScript.Part> parts = SqlScript.split(script);
        int left = parts.size();
        for (SqlScript.Part part : parts) {
            left--;
            long characters = Math.max(LEAST_CHARACTERS, left == 0 ? charactersLeft : charactersLeft / 2);
            if (!run(part, characters, () -> session.execute(part.sql(), List.of(), options))) {
                break;
            }
        }
        if (defined && session.isValid(Duration.ZERO)) {
            listTemporaryTables();
        }
        return reply.put("omitted", omitted).put("skipped", left).put("inTransaction", session.inTransaction());
    }

    /** Profiles the statement that starts last before the cursor, or else the first. */
    ObjectNode profile(String script, int cursor) {
        SqlScript.split(script).stream()
                .reduce((chosen, next) -> next.start() <= cursor ? next : chosen)
                .ifPresent(part -> run(part, charactersLeft, () -> session.profile(part.sql(), true, options)));
        return reply.put("inTransaction", session.inTransaction());
    }

    private boolean run(SqlScript.Part part, long characters, EngineSession.Call<Result> statement) {
        if (results.size() == MAX_RESULTS) {
            results.remove(0);
            omitted++;
        }
        ObjectNode shown = results.addObject()
                .put("start", part.start())
                .put("end", part.start() + part.sql().length());
        long began = System.nanoTime();
        long sequenceMoves = session.sequenceMoves();
        try (Result result = statement.run()) {
            StatementKind kind = result.kind();
            shown.put("kind", kind.name()).put("count", result.updateCount());
            if (!result.columns().isEmpty()) {
                charactersLeft -= TextRows.write(result, maxRows, characters, shown);
            }
            shown.put("ms", (System.nanoTime() - began) / 1e6);
            result.notices().forEach(shown.putArray("notices")::add);
            boolean onlyReads = kind == StatementKind.SELECT
                    && session.sequenceMoves() == sequenceMoves
                    && session.isRepeatable(Preparation.of(part.sql()));
            shown.put("repeatable", onlyReads);
            if (!onlyReads && !kind.isReport()) {
                reply.put("changed", true);
            }
            defined |= DEFINES.matcher(kind.name()).matches();
            return true;
        } catch (SQLException failure) {
            ErrorFields fields = ErrorFields.of(failure);
            ObjectNode error = ConsoleClient.describe(failure, shown.retain("start", "end"));
            error.put("at", part.start() + offsetOf(fields, part.sql()));
            if (fields.line() > 0) {
                // The message's own line would count from the statement's start, and not the editor's.
                error.put("message", fields.problem() + (fields.hint().isEmpty() ? "" : " (" + fields.hint() + ")"));
            }
            return false;
        }
    }

    private static int offsetOf(ErrorFields fields, String sql) {
        int lineStart = 0;
        for (int line = 1; line < fields.line(); line++) {
            lineStart = sql.indexOf('\n', lineStart) + 1;
        }
        return Math.min(sql.length(), lineStart + Math.max(0, fields.offset() - 1));
    }

    private void listTemporaryTables() {
        try {
            reply.set(
                    "temporary",
                    new OwnQueries(session, ExecutionOptions.defaults())
                            .read(Listing.TEMPORARY_COLUMNS.sql(List.of())));
        } catch (SQLException failure) {
            // The script has run, and its results must not be lost over a listing.
            reply.remove("temporary");
        }
    }
}
