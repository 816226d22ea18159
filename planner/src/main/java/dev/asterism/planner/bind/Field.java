package dev.asterism.planner.bind;

import org.jspecify.annotations.Nullable;

/**
 * A name for one field of a relation's row.
 *
 * @param computed as of a {@link BoundQuery.Column}
 */
record Field(String name, int index, BoundQuery.@Nullable Source source, boolean computed) {
    Field(String name, int index, BoundQuery.@Nullable Source source) {
        this(name, index, source, false);
    }

    Field shifted(int offset) {
        return new Field(name, index + offset, source, computed);
    }
}
