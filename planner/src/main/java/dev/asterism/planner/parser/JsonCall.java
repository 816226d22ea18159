package dev.asterism.planner.parser;

import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * The clauses of {@code JSON_VALUE}, {@code JSON_QUERY} or {@code JSON_EXISTS}. They become the arguments of the function
 * of that name, which has a fixed place for each.
 */
final class JsonCall {
    private final String name;
    private final SqlParserPos position;
    private final List<SqlNode> variables = new ArrayList<>();
    private DataType type;
    private String wrapping = "none";
    private Behavior ifEmpty;
    private Behavior onError;

    /** What happens on {@code EMPTY} or on {@code ERROR}: a failure, or else a value. */
    record Behavior(boolean fails, SqlNode value) {}

    JsonCall(String written, SqlParserPos position) {
        this.name = written.toLowerCase(Locale.ROOT);
        this.position = position;
        type = isExists() ? DataType.BOOLEAN : isQuery() ? DataType.JSONB : DataType.VARCHAR;
        ifEmpty = new Behavior(false, SqlLiteral.createNull(position));
        onError = isExists() ? new Behavior(false, SqlLiteral.createBoolean(false, position)) : ifEmpty;
    }

    static boolean startsAt(Token first, Token second) {
        return first.kind == GrammarConstants.IDENTIFIER
                && second.kind == GrammarConstants.LPAREN
                && Set.of("json_value", "json_query", "json_exists").contains(first.image.toLowerCase(Locale.ROOT));
    }

    boolean isExists() {
        return name.equals("json_exists");
    }

    boolean isQuery() {
        return name.equals("json_query");
    }

    void pass(SqlNode value, String variable) {
        variables.add(Nodes.text(variable, position));
        variables.add(value);
    }

    void returning(DataType result) {
        type = result;
    }

    void wrap(boolean conditional) {
        wrapping = conditional ? "conditional" : "always";
    }

    void omitQuotes() {
        if (!wrapping.equals("none")) {
            throw Problems.syntax("OMIT QUOTES does not go with a wrapper", position);
        }
        wrapping = "unquoted";
    }

    void on(boolean error, Behavior behavior) {
        if (error) {
            onError = behavior;
        } else {
            ifEmpty = behavior;
        }
    }

    SqlNode over(SqlNode value, SqlNode path) {
        List<SqlNode> arguments = new ArrayList<>(List.of(
                new TypeCast(value, DataType.JSONB, position),
                path,
                FunctionCall.of("jsonb_build_object", position, variables)));
        for (Behavior behavior : isExists() ? List.of(onError) : List.of(ifEmpty, onError)) {
            arguments.add(SqlLiteral.createBoolean(behavior.fails(), position));
            arguments.add(new TypeCast(behavior.value(), type, position));
        }
        if (!isExists()) {
            arguments.add(Nodes.text(wrapping, position));
        }
        return FunctionCall.of(name, position, arguments);
    }
}
