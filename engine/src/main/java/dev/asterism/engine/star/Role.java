package dev.asterism.engine.star;

import dev.asterism.engine.execution.Names;
import dev.asterism.planner.statement.StarJoin;
import dev.asterism.storage.catalog.TableDefinition;
import org.jspecify.annotations.Nullable;

/** A table in a star, under the name that it has there. The fact table has no parent. */
record Role(String name, TableDefinition table, @Nullable Role parent) {
    boolean isBelow(Role ancestor) {
        for (Role above = parent; above != null; above = above.parent()) {
            if (above.name().equals(ancestor.name())) {
                return true;
            }
        }
        return false;
    }

    /** Whether a column, as written, could be one of this role's. */
    boolean has(StarJoin.Column column) {
        return (column.role() == null || Names.same(column.role(), name))
                && table.findColumn(column.name()).isPresent();
    }
}
