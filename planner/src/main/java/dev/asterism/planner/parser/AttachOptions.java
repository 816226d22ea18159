package dev.asterism.planner.parser;

import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Checks the parts of {@code ATTACH}. No message quotes the statement, any word of which may be part of a password. */
final class AttachOptions {
    private static final List<String> NAMES = List.of("user", "password", "password_env", "schema", "pool_size");
    private static final int DEFAULT_POOL_SIZE = 10;

    private AttachOptions() {}

    static AttachmentDefinition define(String name, String url, Map<String, String> options, SqlParserPos position) {
        if (!NAMES.containsAll(options.keySet())) {
            throw Problems.syntax(
                    "the options of ATTACH are USER, PASSWORD, PASSWORD_ENV, SCHEMA and POOL_SIZE", position);
        }
        if (options.containsKey("password") && options.containsKey("password_env")) {
            throw Problems.syntax("ATTACH takes PASSWORD or PASSWORD_ENV, not both", position);
        }
        if (!url.startsWith("jdbc:")) {
            throw new AsterismException(SqlState.INVALID_PARAMETER_VALUE, "ATTACH needs a URL that begins with jdbc:");
        }
        String size = options.getOrDefault("pool_size", String.valueOf(DEFAULT_POOL_SIZE));
        if (!size.matches("[1-9][0-9]{0,2}")) {
            throw new AsterismException(SqlState.INVALID_PARAMETER_VALUE, "POOL_SIZE must be from 1 to 999");
        }
        return new AttachmentDefinition(
                name,
                url,
                options.get("user"),
                options.get("password"),
                options.get("password_env"),
                options.get("schema"),
                Integer.parseInt(size),
                null);
    }

    static AsterismException malformed(Token unexpected) {
        return Problems.syntax(
                "syntax error: expected ATTACH 'jdbc:...' AS name [(USER '...', PASSWORD '...')]",
                Lexer.position(unexpected));
    }
}
