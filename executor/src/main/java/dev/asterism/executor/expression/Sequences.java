package dev.asterism.executor.expression;

import dev.asterism.storage.catalog.NamedObject;
import org.jspecify.annotations.Nullable;

/** The sequences that a run can reach. A name is written as in SQL, and is looked up as the session would. */
public interface Sequences {
    long next(String sequence);

    /** Numbers for new rows of an identity column. */
    long[] forRows(NamedObject sequence, int count);

    /** The number that this session last took from a sequence. */
    long current(String sequence);

    /** The number that this session last took from any sequence. */
    long last();

    void set(String sequence, long value, boolean called);

    /** Fails with {@code 42501} unless the role may look into the schema of a sequence. */
    void requireUsableSchema(String sequence);

    /** The full name of the sequence that a column owns; null if it owns none. */
    @Nullable
    String ownedBy(String table, String column);
}
