package dev.asterism.jdbc.error;

/** The groups of SQLSTATEs for which JDBC has a subclass of {@link java.sql.SQLException}. */
public enum StateClass {
    CONNECTION,
    UNSUPPORTED,
    DATA,
    CONSTRAINT,
    LOGIN,
    ROLLBACK,
    SYNTAX,
    OTHER;

    public static StateClass of(String state) {
        return switch (state.substring(0, Math.min(2, state.length()))) {
            case "08" -> CONNECTION;
            case "0A" -> UNSUPPORTED;
            case "22" -> DATA;
            case "23" -> CONSTRAINT;
            case "28" -> LOGIN;
            case "40" -> ROLLBACK;
            case "42" -> SYNTAX;
            default -> OTHER;
        };
    }
}
