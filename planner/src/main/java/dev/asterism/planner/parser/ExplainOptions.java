package dev.asterism.planner.parser;

import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.Statement.ExplainFormat;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.error.SqlState;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The options of {@code EXPLAIN (ANALYZE, RULES, FORMAT JSON)}. */
record ExplainOptions(boolean analyze, boolean rules, ExplainFormat format) {
    private static final Set<String> NAMES = Set.of("analyze", "rules", "format");

    /** Checks the options that were given, by their names in lower case. */
    static ExplainOptions of(Map<String, String> given, SqlParserPos position) {
        for (String name : given.keySet()) {
            if (!NAMES.contains(name)) {
                throw Problems.unsupported("the EXPLAIN option " + upper(name), position);
            }
        }
        return new ExplainOptions(
                isOn(given, "analyze", position),
                isOn(given, "rules", position),
                format(given.getOrDefault("format", "text"), position));
    }

    Statement explain(Statement statement) {
        return new Statement.Explain(statement, analyze, rules, format);
    }

    private static boolean isOn(Map<String, String> given, String name, SqlParserPos position) {
        return switch (upper(given.getOrDefault(name, "off"))) {
            case "TRUE", "ON", "1" -> true;
            case "FALSE", "OFF", "0" -> false;
            default -> throw Problems.syntax("the EXPLAIN option " + upper(name) + " takes true or false", position);
        };
    }

    private static ExplainFormat format(String name, SqlParserPos position) {
        return switch (upper(name)) {
            case "TEXT" -> ExplainFormat.TEXT;
            case "JSON" -> ExplainFormat.JSON;
            case "XML", "YAML" -> throw Problems.unsupported("the EXPLAIN format " + upper(name), position);
            default ->
                throw Problems.at(
                        SqlState.INVALID_PARAMETER_VALUE, "the EXPLAIN option FORMAT takes TEXT or JSON", position);
        };
    }

    private static String upper(String word) {
        return word.toUpperCase(Locale.ROOT);
    }
}
