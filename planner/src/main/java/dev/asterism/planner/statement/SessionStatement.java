package dev.asterism.planner.statement;

import dev.asterism.storage.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement about what a session keeps under a name: prepared statements and cursors. */
public sealed interface SessionStatement {
    /** The types are those of the statement's first parameters. */
    record Prepare(String name, List<DataType> types, String sql) implements SessionStatement {}

    /** The arguments are the columns of a query's one row; null if there are none. */
    record Execute(String name, Statement.@Nullable Query arguments) implements SessionStatement {}

    /** A null name stands for all. */
    record Deallocate(@Nullable String name) implements SessionStatement {}

    /** A cursor that is held outlives the commit of its transaction. */
    record Declare(String name, boolean held, Statement.Query query) implements SessionStatement {}

    /** How the number of a {@link Fetch} counts. */
    enum Motion {
        /** So many rows. */
        FORWARD,
        /** The row so far ahead. */
        RELATIVE,
        /** The row of this number. */
        ABSOLUTE
    }

    /** A negative number goes backwards. {@code MOVE} is a fetch that gives no rows. */
    record Fetch(String name, Motion motion, long number, boolean givesRows) implements SessionStatement {}

    /** A null name stands for all. */
    record Close(@Nullable String name) implements SessionStatement {}

    /** What {@code DISCARD} drops. */
    enum Discard implements SessionStatement {
        ALL,
        PLANS,
        SEQUENCES,
        TEMP
    }
}
