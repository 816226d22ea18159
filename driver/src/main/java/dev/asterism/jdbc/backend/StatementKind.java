package dev.asterism.jdbc.backend;

/** What a statement is, as the database's parser read it. The names travel in the protocol, so none may change. */
public enum StatementKind {
    /** Any query: also {@code VALUES} and {@code WITH}. */
    SELECT,
    INSERT,
    UPDATE,
    DELETE,
    MERGE,
    TRUNCATE,
    COPY_FROM,
    COPY_TO,
    EXPLAIN,
    SHOW,
    SHOW_CREATE,
    DESCRIBE,
    CREATE_TABLE,
    CREATE_TABLE_AS,
    CREATE_VIEW,
    CREATE_MATERIALIZED_VIEW,
    CREATE_STAR,
    CREATE_SCHEMA,
    CREATE_INDEX,
    CREATE_SNAPSHOT,
    CREATE_SEQUENCE,
    CREATE_FUNCTION,
    CREATE_TYPE,
    CREATE_DOMAIN,
    ALTER_TABLE,
    ALTER_VIEW,
    ALTER_MATERIALIZED_VIEW,
    ALTER_STAR,
    ALTER_SCHEMA,
    ALTER_INDEX,
    ALTER_SEQUENCE,
    ALTER_FUNCTION,
    ALTER_TYPE,
    ALTER_DOMAIN,
    COMMENT,
    DROP_TABLE,
    DROP_VIEW,
    DROP_MATERIALIZED_VIEW,
    DROP_STAR,
    DROP_SCHEMA,
    DROP_INDEX,
    DROP_SNAPSHOT,
    DROP_SEQUENCE,
    DROP_FUNCTION,
    DROP_TYPE,
    DROP_DOMAIN,
    CREATE_ROLE,
    ALTER_ROLE,
    DROP_ROLE,
    GRANT,
    REVOKE,
    GRANT_ROLE,
    REVOKE_ROLE,
    ALTER_DEFAULT_PRIVILEGES,
    ALTER_OWNER,
    REASSIGN_OWNED,
    DROP_OWNED,
    CREATE_POLICY,
    ALTER_POLICY,
    DROP_POLICY,
    REFRESH_MATERIALIZED_VIEW,
    ATTACH,
    DETACH,
    SET,
    SET_TRANSACTION,
    BEGIN,
    COMMIT,
    ROLLBACK,
    SAVEPOINT,
    RELEASE_SAVEPOINT,
    ROLLBACK_TO_SAVEPOINT,
    KILL,
    BACKUP,
    CHECKPOINT,
    VACUUM,
    /** A kind that a server of another version did not name, or named in a word that this driver lacks. */
    UNKNOWN;

    /** Whether rows that such a statement gives are those that it changed. */
    public boolean changesRows() {
        return this == INSERT || this == UPDATE || this == DELETE || this == MERGE;
    }

    /** Whether its rows are a report, which is of use only whole. */
    public boolean isReport() {
        return this == EXPLAIN || this == SHOW || this == SHOW_CREATE || this == DESCRIBE;
    }
}
