package dev.asterism.storage.catalog;

import dev.asterism.storage.privilege.Securable;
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

    default Securable securable() {
        return Securable.table(id());
    }
}
