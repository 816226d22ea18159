package dev.asterism.planner.parser;

import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.limit.Watch;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.SourceText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The generated lexer, with what its regular expressions cannot say: dollar quotes, hints, and names after a dot. */
final class Lexer extends GrammarTokenManager {
    /** What a token and its share of the syntax tree take, besides its text. */
    private static final int TOKEN_BYTES = 100;

    private final SourceText source;
    private final List<String> hintComments = new ArrayList<>();
    private Token previous = new Token();
    private Token beforePrevious = new Token();
    private boolean asofQualifies;

    private Lexer(String sql, SourceText source) {
        super(new Characters(sql, source));
        this.source = source;
    }

    static Lexer over(String sql) {
        Limit.SQL_LENGTH.check(sql.length());
        return new Lexer(sql, new SourceText(sql));
    }

    @Override
    public Token getNextToken() {
        Token token = super.getNextToken();
        if (previous.kind == DOT && Keywords.isWord(token)) {
            token.kind = IDENTIFIER;
        } else if (token.kind == NATIONAL_STRING) {
            token.kind = STRING; // All text is Unicode, so N'...' is no different.
            token.image = token.image.substring(1);
        } else if (token.kind == DOLLAR) {
            readDollarQuoted(token);
        } else if (token.kind == OPEN_STRING) {
            throw Problems.syntax("syntax error: a string is left open", position(token));
        } else if (token.kind == OPEN_NAME) {
            throw Problems.syntax("syntax error: a quoted name is empty or left open", position(token));
        }
        if (Keywords.isWord(token)
                && isNumber(previous)
                && previous.endLine == token.beginLine
                && previous.endColumn + 1 == token.beginColumn) {
            throw Problems.syntax("syntax error: a word runs into a number", position(previous));
        }
        if (token.kind == SELECT || token.kind == UPDATE || token.kind == DELETE || token.kind == MERGE) {
            source.hintAfter(position(token)).ifPresent(hintComments::add);
        }
        Watch.hold(TOKEN_BYTES + 4L * token.image.length());
        asofQualifies |= token.kind == DOT
                && previous.kind == ASOF
                && beforePrevious.kind != FROM
                && beforePrevious.kind != JOIN;
        beforePrevious = previous;
        previous = token;
        return token;
    }

    /** Reads the rest of {@code $tag$...$tag$}, and makes the token an ordinary string. */
    private void readDollarQuoted(Token token) {
        StringBuilder text = new StringBuilder("$");
        try {
            char next = input_stream.readChar();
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
        token.kind = STRING;
        token.endLine = input_stream.getEndLine();
        token.endColumn = input_stream.getEndColumn();
    }

    private static boolean isNumber(Token token) {
        return token.kind == NUMBERED_PARAMETER
                || token.kind == DIGITS
                || token.kind == DECIMAL_NUMBER
                || token.kind == SCIENTIFIC_NUMBER;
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

    Token after(Token token) {
        if (token.next == null) {
            token.next = getNextToken();
        }
        return token.next;
    }

    static SqlParserPos position(Token token) {
        return extent(token, token);
    }

    /** The end of the text lies just after its last character. */
    static SqlParserPos extent(Token first, Token last) {
        return first.kind == EOF
                ? new SqlParserPos(Math.max(first.beginLine, 1), first.beginColumn + 1)
                : new SqlParserPos(first.beginLine, first.beginColumn, last.endLine, last.endColumn);
    }

    /** Where the token being read began. */
    SqlParserPos tokenStart() {
        return new SqlParserPos(input_stream.getBeginLine(), input_stream.getBeginColumn());
    }

    /** Whether {@code asof} has stood before a dot, other than as a table's schema. */
    boolean hasReadAsofAsQualifier() {
        return asofQualifies;
    }

    SourceText source() {
        return source;
    }

    /** The texts of the hint comments that have been read. */
    List<String> hints() {
        return hintComments;
    }
}
