package dev.asterism.planner.schema;

import dev.asterism.executor.plan.AttachedRead;
import java.util.List;
import java.util.Optional;

/** The tables of attached databases, as one statement sees them. Asking twice gives the same answer. */
public interface AttachedTables {
    /** For a catalog with nothing attached. */
    AttachedTables NONE = new AttachedTables() {
        @Override
        public Optional<AttachedTable> find(AttachedRead.Name name) {
            return Optional.empty();
        }

        @Override
        public List<AttachedTable> found() {
            return List.of();
        }
    };

    /** Asks the other database, so it may wait, and fails if that cannot be reached. */
    Optional<AttachedTable> find(AttachedRead.Name name);

    /** The tables that have been found so far. A plan holds for as long as they are found to be the same. */
    List<AttachedTable> found();
}
