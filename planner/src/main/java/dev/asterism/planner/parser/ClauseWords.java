package dev.asterism.planner.parser;

/** Tells whether {@code ASOF}, {@code PIVOT} or {@code UNPIVOT} starts a clause. Elsewhere they are ordinary names. */
final class ClauseWords implements GrammarConstants {
    private final Lexer lexer;

    ClauseWords(Lexer lexer) {
        this.lexer = lexer;
    }

    /** Whether a word after a table is not its alias. */
    boolean followsTable(Token word) {
        return startsPivotClause(word) || (startsAsofJoin(word) && !qualifiesAColumn(word));
    }

    boolean startsAsofJoin(Token word) {
        return word.kind == ASOF
                && switch (lexer.after(word).kind) {
                    case JOIN, INNER, LEFT, RIGHT, FULL -> true;
                    default -> false;
                };
    }

    /** The parentheses of the clause have a {@code FOR} in them, and those of an alias's columns do not. */
    boolean startsPivotClause(Token word) {
        if (word.kind != PIVOT && word.kind != UNPIVOT) {
            return false;
        }
        Token open = lexer.after(word);
        if (open.kind != LPAREN) {
            return word.kind == UNPIVOT && Keywords.isWord(open) && lexer.after(open).kind == NULLS;
        }
        Token end = lexer.afterParentheses(open);
        Token token = open;
        while (!token.equals(end) && token.kind != FOR) {
            token = lexer.after(token);
        }
        return !token.equals(end);
    }

    /** Whether a word starts a query such as {@code PIVOT sale ON ...}. */
    boolean startsPivotQuery(Token word) {
        if (word.kind != PIVOT && word.kind != UNPIVOT) {
            return false;
        }
        Token first = lexer.after(word);
        Token token = first;
        while (Keywords.isName(token) || token.kind == DOT || token.kind == AS || token.kind == LPAREN) {
            token = token.kind == LPAREN ? lexer.afterParentheses(token) : lexer.after(token);
        }
        return !token.equals(first) && first.kind != DOT && (token.kind == ON || token.kind == USING);
    }

    /** Whether the statement anywhere has {@code asof.column}. */
    private boolean qualifiesAColumn(Token word) {
        Token token = word;
        while (token.kind != EOF) {
            token = lexer.after(token);
        }
        return lexer.hasReadAsofAsQualifier();
    }
}
