package dev.asterism.server.console;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.asterism.engine.session.EngineSession;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.text.SqlText;
import java.sql.SQLException;
import java.util.List;

/**
 * Runs the queries that the console needs for itself, with the user's privileges. They stay out of the recent queries, so
 * their text is always the server's, and never the page's.
 */
record OwnQueries(EngineSession session, ExecutionOptions options) {
    /** The columns and all the rows, as {@link TextRows} writes them. */
    ObjectNode read(String sql) throws SQLException {
        return whole(() -> session.execute(sql, List.of(), options));
    }

    JsonNode rows(String sql) throws SQLException {
        return read(sql).path("rows");
    }

    /** A name as SQL writes it: in quotes only if it needs them. */
    String spelled(String name) throws SQLException {
        return rows("SELECT quote_ident(" + SqlText.quoteText(name) + ")")
                .at("/0/0")
                .asText();
    }

    /** The JSON document of a statement's plan. The statement does not run. */
    String plan(String sql) throws SQLException {
        return whole(() -> session.profile(sql, false, options)).at("/rows/0/0").asText();
    }

    private ObjectNode whole(EngineSession.Call<Result> query) throws SQLException {
        ObjectNode table = JsonNodeFactory.instance.objectNode();
        try (Result result = session.unlisted(query)) {
            TextRows.write(result, Integer.MAX_VALUE, Long.MAX_VALUE, table);
        }
        return table;
    }
}
