package dev.asterism.storage.transaction;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import java.util.Map;

/** Computes the rows that a foreign key's action rewrites, since the store evaluates no expression. */
public interface ChildRows {
    /** For tables with no CHECK and no generated column, whose actions at most set a key to NULL. */
    ChildRows NULLS_ONLY = (reference, action, rows, parentValues) -> {
        if (action != ForeignKeyDefinition.Action.SET_NULL) {
            throw AsterismException.unsupported("the action " + action.sql() + " here");
        }
        return rows;
    };

    /**
     * The new versions of some rows. Throws if one breaks a CHECK.
     *
     * @param rows have all the child's columns, with NULLs in those of the foreign key
     * @param parentValues after an update, the new key in the parent's types, by the id of the child's column
     */
    Batch rewrite(
            Catalog.Reference reference,
            ForeignKeyDefinition.Action action,
            Batch rows,
            Map<Integer, FlatVector> parentValues);
}
