package dev.asterism.frameworks.flyway;

import java.io.IOException;
import java.util.List;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParserContext;
import org.flywaydb.core.internal.parser.ParsingContext;
import org.flywaydb.core.internal.parser.PeekingReader;
import org.flywaydb.core.internal.parser.Token;
import org.flywaydb.core.internal.parser.TokenType;

/** Cuts a migration into statements. A semicolon ends none inside {@code $$...$$}, {@code E'...'} or {@code BEGIN ATOMIC ... END}. */
final class ScriptParser extends Parser {
    private static final int PEEK_DEPTH = 2;
    private static final char DOLLAR = '$';

    ScriptParser(Configuration configuration, ParsingContext context) {
        super(configuration, context, PEEK_DEPTH);
    }

    /** A dollar before a digit is a parameter. */
    @Override
    protected boolean isAlternativeStringLiteral(String peek) {
        return peek.equalsIgnoreCase("E'")
                || (peek.length() == PEEK_DEPTH && peek.charAt(0) == DOLLAR && !Character.isDigit(peek.charAt(1)));
    }

    @Override
    protected Token handleAlternativeStringLiteral(
            PeekingReader reader, ParserContext context, int position, int line, int column) throws IOException {
        if (reader.read() == DOLLAR) {
            String tag = DOLLAR + reader.readUntilIncluding(DOLLAR);
            reader.swallowUntilExcluding(tag);
            reader.swallow(tag.length());
        } else {
            reader.swallow();
            reader.swallowUntilIncludingWithEscape('\'', true, '\\');
        }
        return new Token(TokenType.STRING, position, line, column, null, null, context.getParensDepth());
    }

    /** Inside a function's body, each {@code CASE} has an {@code END} of its own. */
    @Override
    protected void adjustBlockDepth(ParserContext context, List<Token> before, Token keyword, PeekingReader reader) {
        String word = keyword.getText();
        boolean inBody = context.getBlockDepth() > 0;
        if (inBody
                ? word.equals("CASE")
                : word.equals("ATOMIC") && lastTokenIs(before, context.getParensDepth(), "BEGIN")) {
            context.increaseBlockDepth(word);
        } else if (inBody && word.equals("END")) {
            context.decreaseBlockDepth();
        }
    }
}
