package dev.asterism.compat.differential;

import java.util.List;
import java.util.Optional;

/** Every place where H2 is known to differ from Asterism, and so from PostgreSQL, in the differential scripts. */
final class H2Differences {
    /** What differs. A difference in types excuses no difference in values. */
    enum Aspect {
        /** Only one of the two fails, or they fail with different classes of SQLSTATE. */
        ERROR,
        VALUES,
        TYPES
    }

    /** Covers the statements that contain the fragment. */
    record Known(Aspect aspect, String fragment, String reason) {}

    static final List<Known> ALL = List.of();

    private H2Differences() {}

    static Optional<Known> find(Aspect aspect, String sql) {
        return ALL.stream()
                .filter(known -> known.aspect() == aspect && sql.contains(known.fragment()))
                .findFirst();
    }
}
