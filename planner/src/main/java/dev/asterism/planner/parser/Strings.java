package dev.asterism.planner.parser;

import dev.asterism.planner.syntax.Problems;
import java.nio.charset.UnsupportedCharsetException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.apache.calcite.util.BitString;
import org.jspecify.annotations.Nullable;

/** Takes the quotes and escapes off strings and names. */
final class Strings {
    private static final int MAX_NAME_LENGTH = 1024;
    private static final String UNICODE = "UTF16";

    private Strings() {}

    static SqlIdentifier name(String name, SqlParserPos position) {
        if (name.length() > MAX_NAME_LENGTH) {
            throw Problems.syntax("syntax error: a name has more than " + MAX_NAME_LENGTH + " characters", position);
        }
        return new SqlIdentifier(name, position);
    }

    static SqlIdentifier quotedName(Token token) {
        return name(unquoted(token, "\""), Lexer.position(token).withQuoting(true));
    }

    /** {@code U&"..."}, with the string that follows {@code UESCAPE} if there is one. */
    static SqlIdentifier unicodeName(Token token, @Nullable Token escape) {
        SqlParserPos position =
                Lexer.extent(token, escape == null ? token : escape).withQuoting(true);
        SqlLiteral escaped = SqlLiteral.createCharString(unquoted(token, "\""), position);
        return name(valueOf(escaped.unescapeUnicode(escapeCharacter(escape))), position);
    }

    /** {@code E'...'}. */
    static SqlLiteral withEscapes(Token token) {
        SqlParserPos position = Lexer.position(token);
        try {
            return SqlLiteral.createCharString(SqlParserUtil.parseCString(token.image), UNICODE, position);
        } catch (SqlParserUtil.MalformedUnicodeEscape | IllegalArgumentException e) {
            throw Problems.syntax("syntax error: a Unicode escape is malformed", position);
        }
    }

    /** {@code X'...'}. */
    static SqlLiteral binary(List<Token> pieces) {
        List<SqlLiteral> literals = new ArrayList<>();
        for (Token piece : pieces) {
            literals.add(SqlLiteral.createBinaryString(unquoted(piece, "'"), Lexer.position(piece)));
        }
        SqlLiteral literal = joined(literals);
        if (literal.getValueAs(BitString.class).getBitCount() % Byte.SIZE != 0) {
            throw Problems.syntax("a binary literal needs an even number of digits", literal);
        }
        return literal;
    }

    /** {@code '...'}, {@code _charset'...'} or {@code U&'...'}. Only the last may be followed by {@code UESCAPE}. */
    static SqlLiteral text(List<Token> pieces, @Nullable Token escape) {
        Token first = pieces.get(0);
        boolean unicode = first.kind == GrammarConstants.UNICODE_STRING;
        if (escape != null && !unicode) {
            throw Problems.syntax("syntax error: only U&'...' takes UESCAPE", Lexer.position(escape));
        }
        String charset = unicode
                ? UNICODE
                : first.kind == GrammarConstants.CHARSET_STRING
                        ? first.image.substring(1, first.image.indexOf('\''))
                        : null;
        List<SqlLiteral> literals = new ArrayList<>();
        for (Token piece : pieces) {
            try {
                SqlLiteral literal = SqlLiteral.createCharString(unquoted(piece, "'"), charset, Lexer.position(piece));
                literals.add(unicode ? literal.unescapeUnicode(escapeCharacter(escape)) : literal);
            } catch (UnsupportedCharsetException e) {
                throw Problems.syntax("syntax error: there is no character set " + charset, Lexer.position(first));
            }
        }
        return joined(literals);
    }

    static String valueOf(SqlLiteral literal) {
        if (literal instanceof SqlCharStringLiteral text) {
            return text.getValueAs(String.class);
        }
        throw Problems.syntax("syntax error: a string must stand here", literal);
    }

    private static SqlLiteral joined(List<SqlLiteral> pieces) {
        if (pieces.size() == 1) {
            return pieces.get(0);
        }
        for (int i = 1; i < pieces.size(); i++) {
            SqlParserPos position = pieces.get(i).getParserPosition();
            if (position.getLineNum() == pieces.get(i - 1).getParserPosition().getEndLineNum()) {
                throw Problems.syntax("syntax error: one string follows another", position);
            }
        }
        return SqlUtil.concatenateLiterals(pieces).clone(SqlParserPos.sum(pieces));
    }

    private static char escapeCharacter(@Nullable Token escape) {
        return escape == null ? '\\' : SqlParserUtil.checkUnicodeEscapeChar(unquoted(escape, "'"));
    }

    /** What stands between a token's quotes, where a doubled quote is one. */
    private static String unquoted(Token token, String quote) {
        return token.image
                .substring(token.image.indexOf(quote) + 1, token.image.length() - 1)
                .replace(quote.repeat(2), quote);
    }
}
