package dev.asterism.storage.privilege;

/** What can be granted. The names are stored, so none may change. */
public enum Privilege {
    SELECT,
    INSERT,
    UPDATE,
    DELETE,
    TRUNCATE,
    REFERENCES,
    /** Allows nothing, since there are no triggers. PostgreSQL's scripts grant it. */
    TRIGGER,
    USAGE,
    CREATE,
    TEMPORARY,
    CONNECT,
    EXECUTE;

    public boolean appliesToColumns() {
        return this == SELECT || this == INSERT || this == UPDATE || this == REFERENCES;
    }
}
