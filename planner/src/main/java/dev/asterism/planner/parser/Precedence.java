package dev.asterism.planner.parser;

/** How tightly operators bind, loosest first, as in PostgreSQL. */
enum Precedence {
    NONE,
    OR,
    AND,
    NOT,
    IS,
    COMPARISON,
    PREDICATE,
    OTHER,
    SUM,
    PRODUCT,
    POWER,
    TIME_ZONE,
    SIGN,
    CAST;

    /** The precedence of the operator that starts with these tokens after an operand, if any does. */
    static Precedence of(Token first, Token second) {
        return switch (first.kind) {
            case GrammarConstants.OR -> OR;
            case GrammarConstants.AND -> AND;
            case GrammarConstants.IS, GrammarConstants.ISNULL, GrammarConstants.NOTNULL -> IS;
            case GrammarConstants.EQ,
                    GrammarConstants.NE,
                    GrammarConstants.LT,
                    GrammarConstants.LE,
                    GrammarConstants.GT,
                    GrammarConstants.GE -> COMPARISON;
            case GrammarConstants.NOT -> isPredicate(second) ? PREDICATE : NONE;
            case GrammarConstants.OVERLAPS -> PREDICATE;
            case GrammarConstants.TILDE_OPERATOR,
                    GrammarConstants.CONCAT,
                    GrammarConstants.DOUBLE_AMPERSAND,
                    GrammarConstants.AMPERSAND,
                    GrammarConstants.BAR,
                    GrammarConstants.HASH,
                    GrammarConstants.LEFT_SHIFT,
                    GrammarConstants.RIGHT_SHIFT,
                    GrammarConstants.ARROW,
                    GrammarConstants.JSON_OPERATOR,
                    GrammarConstants.QUESTION_MARK -> OTHER;
            case GrammarConstants.PLUS, GrammarConstants.MINUS -> SUM;
            case GrammarConstants.ASTERISK, GrammarConstants.SLASH, GrammarConstants.PERCENT -> PRODUCT;
            case GrammarConstants.CARET -> POWER;
            case GrammarConstants.AT -> second.kind == GrammarConstants.TIME ? TIME_ZONE : NONE;
            case GrammarConstants.IDENTIFIER ->
                second.kind == GrammarConstants.LPAREN && first.image.equalsIgnoreCase("operator") ? OTHER : NONE;
            case GrammarConstants.COLLATE -> TIME_ZONE;
            case GrammarConstants.DOUBLE_COLON, GrammarConstants.LBRACKET, GrammarConstants.DOT -> CAST;
            default -> isPredicate(first) ? PREDICATE : NONE;
        };
    }

    private static boolean isPredicate(Token token) {
        return switch (token.kind) {
            case GrammarConstants.IN,
                    GrammarConstants.BETWEEN,
                    GrammarConstants.LIKE,
                    GrammarConstants.ILIKE,
                    GrammarConstants.SIMILAR -> true;
            default -> false;
        };
    }
}
