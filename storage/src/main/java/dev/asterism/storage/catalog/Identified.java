package dev.asterism.storage.catalog;

import java.util.List;

/** A table, a view or a named object. They share one series of ids, and an id is never used again. */
public sealed interface Identified permits NamedObject, TableDefinition, ViewDefinition {
    long id();

    String schema();

    String name();

    /** The ids of what its expressions and types need, and so cannot be dropped under it. */
    List<Long> uses();

    /** Its kind and name, for a message. */
    String describe();
}
