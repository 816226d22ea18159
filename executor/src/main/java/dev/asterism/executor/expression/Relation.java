package dev.asterism.executor.expression;

/** The comparison operators. */
public enum Relation {
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    /** Equality under which NULL equals NULL, so it is never unknown. */
    NOT_DISTINCT("IS NOT DISTINCT FROM");

    private final String symbol;

    Relation(String symbol) {
        this.symbol = symbol;
    }

    public String symbol() {
        return symbol;
    }

    /** The catalog's function that tests a value against the elements of an array, such as {@code = any}. */
    public String anyFunction() {
        return symbol + " any";
    }

    /** The relation that holds when the operands change places. */
    public Relation mirrored() {
        return switch (this) {
            case LESS -> GREATER;
            case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
            case GREATER -> LESS;
            case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
            case EQUAL, NOT_EQUAL, NOT_DISTINCT -> this;
        };
    }
}
