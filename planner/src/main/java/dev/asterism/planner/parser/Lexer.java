package dev.asterism.planner.parser;

import dev.asterism.planner.limit.Depth;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.limit.Watch;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.QueryTree;
import dev.asterism.planner.syntax.SourceText;
import dev.asterism.planner.syntax.WriteClauses;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Calcite's lexer with PostgreSQL's few keywords, and the state of one parse. */
final class Lexer extends GrammarTokenManager {
    /** What a token and its share of the syntax tree take, besides its text. */
    private static final int TOKEN_BYTES = 100;

    private final SourceText source;
    private final List<String> hintComments = new ArrayList<>();
    private Token previous = new Token();
    private int setOperators;
    private final Depth depth = new Depth();

    private Lexer(String sql, SourceText source) {
        super(new Characters(sql, source), DQID);
        this.source = source;
    }

    static Lexer of(Grammar grammar) {
        return (Lexer) grammar.token_source;
    }

    static Lexer over(String sql) {
        Limit.SQL_LENGTH.check(sql.length());
        return new Lexer(sql, new SourceText(sql));
    }

    @Override
    public Token getNextToken() {
        Token token = super.getNextToken();
        if (isWord(token) && (previous.kind == DOT || !isKeyword(token.kind))) {
            token.kind = IDENTIFIER;
        } else if (token.kind == PREFIXED_STRING_LITERAL && token.image.regionMatches(true, 0, "N'", 0, 2)) {
            token.kind = QUOTED_STRING; // All text is Unicode, so N'...' is no different.
            token.image = token.image.substring(1);
        }
        if (token.kind == DOLLAR) {
            readDollarQuoted(token);
        }
        if (isWord(token)
                && isNumber(previous)
                && previous.endLine == token.beginLine
                && previous.endColumn + 1 == token.beginColumn) {
            throw Problems.syntax("syntax error: a word runs into a number", position(previous));
        }
        if (token.kind == SELECT || token.kind == UPDATE || token.kind == DELETE || token.kind == MERGE) {
            source.hintAfter(position(token)).ifPresent(hintComments::add);
        }
        Watch.hold(TOKEN_BYTES + 4L * token.image.length());
        if ((token.kind == UNION || token.kind == INTERSECT || token.kind == EXCEPT)
                && ++setOperators > Depth.SHALLOW) {
            // Calcite makes their tree by recursion, in time that grows with the square of their number.
            Watch.needDeepStack();
            Limit.QUERIES.check(setOperators + 2L);
        }
        previous = token;
        return token;
    }

    /** Reads the rest of {@code $tag$...$tag$}, and makes the token an ordinary string. */
    private void readDollarQuoted(Token token) {
        StringBuilder text = new StringBuilder("$");
        try {
            char next = input_stream.readChar();
            if (Character.isDigit(next)) {
                throw Problems.unsupported("numbering parameters with $", position(token));
            }
            for (; next != '$'; next = input_stream.readChar()) {
                if (!Character.isLetterOrDigit(next) && next != '_') {
                    throw Problems.syntax("syntax error near \"$\"", position(token));
                }
                text.append(next);
            }
            String quote = text.append('$').toString();
            text.setLength(0);
            while (text.indexOf(quote, text.length() - quote.length()) < 0) {
                text.append(input_stream.readChar());
            }
            token.image =
                    "'" + text.substring(0, text.length() - quote.length()).replace("'", "''") + "'";
        } catch (IOException endOfText) {
            throw Problems.syntax("syntax error: a string is left open", position(token));
        }
        token.kind = QUOTED_STRING;
        token.endLine = input_stream.getEndLine();
        token.endColumn = input_stream.getEndColumn();
    }

    private static boolean isNumber(Token token) {
        return token.kind == UNSIGNED_INTEGER_LITERAL
                || token.kind == DECIMAL_NUMERIC_LITERAL
                || token.kind == APPROX_NUMERIC_LITERAL;
    }

    /** Whether a token is a keyword or an unquoted name. Keywords are the grammar's first tokens. */
    static boolean isWord(Token token) {
        return token.kind == IDENTIFIER || (token.kind > EOF && token.kind < UNSIGNED_INTEGER_LITERAL);
    }

    static boolean startsQuery(Token token) {
        return switch (token.kind) {
            case SELECT, VALUES, WITH, TABLE, LPAREN -> true;
            default -> false;
        };
    }

    static boolean startsSpecialForm(Token token) {
        return switch (token.kind) {
            case EXISTS, ROW, CONVERT, EXTRACT, POSITION, SUBSTRING, OVERLAY, TRIM -> true;
            default -> false;
        };
    }

    static boolean startsWindowClause(Token token) {
        return switch (token.kind) {
            case PARTITION, ORDER, ROWS, RANGE, GROUPS, RPAREN -> true;
            default -> false;
        };
    }

    /** Whether a token is a parenthesis around a query, rather than around a join that may begin with one. */
    boolean opensQuery(Token open) {
        if (open.kind != LPAREN) {
            return false;
        }
        Token first = after(open);
        if (first.kind != LPAREN) {
            return startsQuery(first);
        }
        descend();
        boolean query = switch (afterParentheses(first).kind) {
            case UNION, INTERSECT, EXCEPT, ORDER, LIMIT, OFFSET, FETCH -> true;
            case RPAREN -> opensQuery(first);
            default -> false;
        };
        ascend(1);
        return query;
    }

    /** The token after the parenthesis that closes this one. */
    Token afterParentheses(Token open) {
        Token token = open;
        int level = 0;
        do {
            level += token.kind == LPAREN ? 1 : token.kind == RPAREN ? -1 : 0;
            token = after(token);
        } while (level > 0 && token.kind != EOF);
        return token;
    }

    private Token after(Token token) {
        if (token.next == null) {
            token.next = getNextToken();
        }
        return token.next;
    }

    void descend() {
        depth.descend();
    }

    void ascend(int levels) {
        depth.ascend(levels);
    }

    static SqlParserPos position(Token token) {
        return extent(token, token);
    }

    private static SqlParserPos extent(Token first, Token last) {
        return first.kind == EOF
                ? new SqlParserPos(Math.max(first.beginLine, 1), first.beginColumn + 1)
                : new SqlParserPos(first.beginLine, first.beginColumn, last.endLine, last.endColumn);
    }

    /** Where the token being read began. */
    SqlParserPos tokenStart() {
        return new SqlParserPos(input_stream.getBeginLine(), input_stream.getBeginColumn());
    }

    String text(Token first, Token last) {
        return source.edited(extent(first, last), List.of());
    }

    QueryTree tree(
            SqlNode root,
            @Nullable WriteClauses clauses,
            Token first,
            Token last,
            int parameterCount,
            boolean liftLiterals) {
        Limit.PARAMETERS.check(parameterCount);
        return new QueryTree(root, clauses, source, extent(first, last), parameterCount, liftLiterals, hintComments);
    }
}
