package dev.asterism.planner.parser;

import dev.asterism.planner.statement.ObjectName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.error.AsterismException;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Runs the generated parser, and turns its failures into one line each. */
public final class StatementParser {
    private static final int MAX_QUOTED_LENGTH = 40;

    private StatementParser() {}

    public static Statement statement(String sql) {
        return parse(sql, Grammar::WholeStatement);
    }

    /** Parses the stored text of a default or a check. */
    public static SqlNode expression(String sql) {
        return parse(sql, Grammar::WholeValue);
    }

    /** Parses the stored text of a view. */
    public static SqlNode query(String sql) {
        return parse(sql, Grammar::WholeQuery);
    }

    /** Parses the query that is a function's body. */
    public static SqlNode body(String sql) {
        return parse(sql, Grammar::WholeBody);
    }

    /** Parses a name that a function was given as text. */
    public static ObjectName name(String text) {
        return parse(text, Grammar::WholeName);
    }

    private interface Production<T> {
        T read(Grammar grammar) throws ParseException;
    }

    private static <T> T parse(String sql, Production<T> production) {
        Lexer lexer = Lexer.over(sql);
        Grammar grammar = new Grammar(lexer);
        Token beforeFirst = grammar.getToken(0);
        try {
            return production.read(grammar);
        } catch (ParseException e) {
            Token next = grammar.getToken(1);
            String missing = MissingClauses.find(beforeFirst.next, next);
            throw missing == null ? unexpected(next) : Problems.unsupported(missing, Lexer.position(next));
        } catch (TokenMgrError e) {
            throw Problems.syntax(
                    "syntax error: an unexpected character, or a comment or string left open", lexer.tokenStart());
        } catch (CalciteContextException e) {
            String reason = e.getCause() == null ? "" : ": " + e.getCause().getMessage();
            throw Problems.syntax("syntax error" + reason, new SqlParserPos(e.getPosLine(), e.getPosColumn()));
        } catch (CalciteException e) {
            throw Problems.syntax("syntax error: " + e.getMessage(), Lexer.position(grammar.getToken(0)));
        }
    }

    private static AsterismException unexpected(Token token) {
        String image = token.image.length() > MAX_QUOTED_LENGTH
                ? token.image.substring(0, MAX_QUOTED_LENGTH) + "..."
                : token.image;
        String problem = switch (token.kind) {
            case GrammarConstants.EOF -> "syntax error: the statement ends too soon";
            default -> "syntax error near \"" + image + "\"";
        };
        return Problems.syntax(problem, Lexer.position(token));
    }
}
