package dev.asterism.planner.statement;

/** A role as a statement names it. Unlike other names it keeps its case only in quotes, since logins tell cases apart. */
public record RoleName(Kind kind, String name) {
    /** How the role is given. */
    public enum Kind {
        BY_NAME,
        CURRENT_USER,
        SESSION_USER,
        PUBLIC
    }

    public static RoleName of(String name) {
        return new RoleName(name.equals("public") ? Kind.PUBLIC : Kind.BY_NAME, name);
    }
}
