package dev.asterism.planner.parser;

import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Gathers the parts of {@code CREATE FUNCTION}, in whatever order they are written. */
final class FunctionClauses {
    private final List<FunctionDefinition.Parameter> parameters = new ArrayList<>();
    private final List<FunctionDefinition.Parameter> results = new ArrayList<>();
    private FunctionDefinition.Form form = FunctionDefinition.Form.QUOTED;
    private @Nullable String body;

    FunctionDefinition.Volatility volatility = FunctionDefinition.Volatility.VOLATILE;
    boolean returnsSet;
    boolean strict;

    /** The table or view whose columns it returns. */
    @Nullable
    QualifiedName rowsOf;

    /** Refuses another language before anything else is read, since its types, such as TRIGGER, are unknown too. */
    static void requireSql(Lexer lexer, Token first) {
        Token token = first;
        while (!GrammarBase.endsStatement(token)
                && token.kind != GrammarConstants.BEGIN
                && !DefinitionWords.is(token, "RETURN")) {
            Token next = token.kind == GrammarConstants.LPAREN ? lexer.afterParentheses(token) : lexer.after(token);
            String language = next.image.replaceAll("['\"]", "");
            boolean namesLanguage = DefinitionWords.is(token, "LANGUAGE")
                    && (next.kind == GrammarConstants.IDENTIFIER
                            || next.kind == GrammarConstants.STRING
                            || next.kind == GrammarConstants.QUOTED_NAME);
            if (namesLanguage && !language.equalsIgnoreCase("sql") && !DefinitionWords.is(next, "LANGUAGE")) {
                throw GrammarBase.unsupported("a function in the language " + language, next);
            }
            token = next;
        }
    }

    /** Whether a parameter whose second token this is begins with its name, and not with its type. */
    static boolean followsName(Token second) {
        return !DefinitionWords.is(
                second, ",", ")", "(", "[", ".", "=", "DEFAULT", "PRECISION", "VARYING", "WITH", "WITHOUT", "ARRAY");
    }

    /** The mode is IN, OUT or INOUT. */
    void addParameter(String mode, String name, DataType type, @Nullable String defaultSql, SqlParserPos position) {
        if (!mode.equals("OUT")) {
            boolean repeats = !name.isEmpty() && parameters.stream().anyMatch(other -> Names.same(other.name(), name));
            if (repeats || (defaultSql == null && parameters.stream().anyMatch(other -> other.defaultSql() != null))) {
                throw Problems.at(
                        SqlState.INVALID_FUNCTION_DEFINITION,
                        repeats
                                ? "two parameters are named \"" + name + "\""
                                : "a parameter after one with a default needs one too",
                        position);
            }
            parameters.add(new FunctionDefinition.Parameter(name, type, defaultSql));
        }
        if (!mode.equals("IN")) {
            results.add(new FunctionDefinition.Parameter(name, type, null));
        }
    }

    /** OUT parameters have said it already. */
    void returns(DataType type) {
        if (results.isEmpty()) {
            results.add(new FunctionDefinition.Parameter("", type, null));
        }
    }

    void body(FunctionDefinition.Form written, String text, SqlParserPos position) {
        if (body != null) {
            throw Problems.syntax("the function has two bodies", position);
        }
        form = written;
        body = text;
    }

    List<DataType> parameterTypes() {
        return parameters.stream().map(FunctionDefinition.Parameter::type).toList();
    }

    Statement statement(QualifiedName name, boolean orReplace, SqlParserPos position) {
        if (body == null || (results.isEmpty() && rowsOf == null)) {
            throw Problems.at(
                    SqlState.INVALID_FUNCTION_DEFINITION,
                    body == null ? "the function has no body" : "the function needs RETURNS",
                    position);
        }
        List<FunctionDefinition.Parameter> columns = IntStream.range(0, results.size())
                .mapToObj(i -> results.size() > 1 && results.get(i).name().isEmpty()
                        ? new FunctionDefinition.Parameter(
                                "column" + (i + 1), results.get(i).type(), null)
                        : results.get(i))
                .toList();
        return new Statement.CreateFunction(
                name,
                orReplace,
                new FunctionDefinition(parameters, columns, returnsSet, form, body, volatility, strict, Map.of()),
                rowsOf);
    }
}
