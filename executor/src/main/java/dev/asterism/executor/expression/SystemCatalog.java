package dev.asterism.executor.expression;

import dev.asterism.storage.type.CatalogType;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What expressions may ask of {@code pg_catalog}. Any thread of a run may call it. An answer is null where no object has
 * the oid, or the role may not see it.
 */
public interface SystemCatalog {
    /** What can be written out as SQL. */
    enum Definition {
        INDEX,
        CONSTRAINT,
        VIEW,
        RULE,
        FUNCTION,
        ARGUMENTS,
        /** The arguments without their defaults. */
        IDENTITY_ARGUMENTS,
        RESULT,
        BODY
    }

    /** The oid that a name in SQL stands for as a value of a type such as {@code regclass}. Fails if there is none. */
    long oidOf(CatalogType type, String name);

    /** The name in SQL, with its schema unless the search path finds it. */
    @Nullable
    String nameOf(CatalogType type, long oid);

    @Nullable
    String typeName(long oid, @Nullable Long modifier);

    /** The name of a role, a schema or the database, without quotes. */
    @Nullable
    String plainName(long oid);

    /** The name of a relation's column, without quotes. */
    @Nullable
    String columnName(long relation, long number);

    /** A pretty text has fewer parentheses and schemas. */
    @Nullable
    String definition(Definition kind, long oid, boolean pretty);

    /** The comment on an object, or with a number above 0 on that column of it. */
    @Nullable
    String comment(long oid, long column);

    /** Whether an object's name alone finds it. */
    @Nullable
    Boolean isOnPath(CatalogType type, long oid);

    /** The oid of what has an object's privileges: an index's table, an array's element, or else the object itself. */
    long securedBy(CatalogType type, long oid);

    /** Whether an oid is that of something which every database has. */
    boolean isBuiltIn(long oid);

    /** Whether statements can change a relation's rows. */
    boolean isWritable(long relation);

    /** The size of a relation's files. */
    @Nullable
    Long bytes(long relation);

    long databaseBytes();

    /** The schemas of the search path that exist, perhaps with those that are searched unasked. */
    List<String> searchPath(boolean implicit);

    /** The oid of the session's temporary schema, or 0. */
    long temporarySchema();

    /** The grants on a new object of a kind, which is a letter as {@code acldefault} takes it. */
    List<String> initialGrants(String kind, long owner);

    /** For each privilege of some {@code aclitem}s: its grantor's oid, its grantee's, its name, and whether it may be passed on. */
    List<List<Object>> privileges(List<String> items);

    /** Each keyword in lower case, and whether it is reserved. */
    Map<String, Boolean> keywords();

    long sessionId();

    /** When the database was opened. */
    Instant openedAt();

    /** Cancels a session's statements, or ends it. False if there is no such session. */
    boolean stop(long sessionId, boolean wholeSession);
}
