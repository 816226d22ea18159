package dev.asterism.planner.bind;

import org.jspecify.annotations.Nullable;

/** A name for one field of a relation's row. */
record Field(String name, int index, BoundQuery.@Nullable Source source) {
    Field shifted(int offset) {
        return new Field(name, index + offset, source);
    }
}
