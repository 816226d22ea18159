package dev.asterism.planner.parser;

import java.util.Arrays;
import java.util.List;

/** The grammar's keywords, in upper case. Lists that other modules keep are tested against these. */
public final class Keywords {
    /** The grammar numbers its reserved words first, then its other keywords, and then plain names. */
    private static final int FIRST_RESERVED = GrammarConstants.EOF + 1;

    private static final int FIRST_UNRESERVED = GrammarConstants.ABORT;

    private Keywords() {}

    /** The words that need quotes to be names. */
    public static List<String> reserved() {
        return between(FIRST_RESERVED, FIRST_UNRESERVED);
    }

    /** The keywords that are ordinary names outside their own clauses. */
    public static List<String> unreserved() {
        return between(FIRST_UNRESERVED, GrammarConstants.IDENTIFIER);
    }

    /** Whether a token is a keyword or an unquoted name. */
    static boolean isWord(Token token) {
        return token.kind >= FIRST_RESERVED && token.kind <= GrammarConstants.IDENTIFIER;
    }

    /** Whether a token can be a name wherever it stands. */
    static boolean isName(Token token) {
        return (isWord(token) && token.kind >= FIRST_UNRESERVED)
                || token.kind == GrammarConstants.QUOTED_NAME
                || token.kind == GrammarConstants.UNICODE_NAME;
    }

    private static List<String> between(int first, int end) {
        return Arrays.stream(GrammarConstants.tokenImage, first, end)
                .map(image -> image.replace("\"", ""))
                .toList();
    }
}
