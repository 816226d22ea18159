package dev.asterism.storage.catalog;

import dev.asterism.storage.privilege.Securable;

/** What one kind of {@link NamedObject} holds. A new kind joins this list, and gets a message in {@code ObjectCodec}. */
public sealed interface ObjectDefinition
        permits FunctionDefinition, Materialization, SequenceDefinition, TypeDefinition {
    /** The kind as SQL spells it, in lower case. */
    String kind();

    /** Decides which privileges it has, and who holds them at first. */
    Securable.Kind securedAs();

    /** Whether no table or view of its schema may have its name. */
    default boolean isRelation() {
        return false;
    }

    /** Whether this and another cannot have one name in one schema. */
    default boolean clashesWith(ObjectDefinition other) {
        return getClass() == other.getClass();
    }
}
