package dev.asterism.planner.parser;

import dev.asterism.planner.syntax.SourceText;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The names of types in texts. */
public final class TypeSpelling {
    private static final String BYTES = "bytea";
    private static final Map<String, String> NAMES = Map.ofEntries(
            Map.entry("double", "double precision"),
            Map.entry("tinyint", "smallint"),
            Map.entry("datetime", "timestamp"),
            Map.entry("nvarchar", "varchar"),
            Map.entry("string", "varchar"),
            Map.entry("clob", "varchar"),
            Map.entry("longvarchar", "varchar"),
            Map.entry("binary", BYTES),
            Map.entry("varbinary", BYTES),
            Map.entry("longvarbinary", BYTES),
            Map.entry("blob", BYTES));

    private TypeSpelling() {}

    /** The type that a text names. */
    public static DataType parse(String name) {
        if (StatementParser.expression("NULL::" + name) instanceof TypeCast cast
                && cast.operand() instanceof SqlLiteral) {
            return cast.type();
        }
        throw new AsterismException(SqlState.SYNTAX_ERROR, ValueParser.quote(name) + " is not the name of a type");
    }

    /** Gives the types in a text the names that PostgreSQL knows. We know those too, so the text still means the same here. */
    public static String forPostgresql(String sql) {
        Lexer lexer = Lexer.over(sql);
        List<SourceText.Edit> edits = new ArrayList<>();
        // For each open parenthesis, whether it is that of a CAST.
        Deque<Boolean> casts = new ArrayDeque<>();
        Token before = new Token();
        for (Token token = lexer.getNextToken(); token.kind != GrammarConstants.EOF; token = lexer.after(token)) {
            if (token.kind == GrammarConstants.LPAREN) {
                casts.push(before.kind == GrammarConstants.CAST);
            } else if (token.kind == GrammarConstants.RPAREN) {
                casts.poll();
            } else if (token.kind == GrammarConstants.BINARY_STRING) {
                edits.add(edit(lexer, token, token, "'\\x" + token.image.substring("X'".length()) + "::" + BYTES));
            } else if (before.kind == GrammarConstants.DOUBLE_COLON
                    || (before.kind == GrammarConstants.AS && Boolean.TRUE.equals(casts.peek()))) {
                addType(lexer, token, edits);
            }
            before = token;
        }
        return lexer.source().edited(0, sql.length(), edits);
    }

    private static void addType(Lexer lexer, Token word, List<SourceText.Edit> edits) {
        String name = NAMES.get(word.image.toLowerCase(Locale.ROOT));
        int next = lexer.after(word).kind;
        if (name == null || next == GrammarConstants.DOT) {
            return;
        }
        Token last = next == GrammarConstants.PRECISION || next == GrammarConstants.VARYING ? lexer.after(word) : word;
        // PostgreSQL's bytes have no length.
        if (name.equals(BYTES) && lexer.after(last).kind == GrammarConstants.LPAREN) {
            last = lexer.after(lexer.after(lexer.after(last)));
        }
        edits.add(edit(lexer, word, last, name));
    }

    private static SourceText.Edit edit(Lexer lexer, Token first, Token last, String replacement) {
        SqlParserPos extent = Lexer.extent(first, last);
        return new SourceText.Edit(lexer.source().start(extent), lexer.source().end(extent), replacement);
    }
}
