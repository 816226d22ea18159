package dev.asterism.compat.generator;

import dev.asterism.compat.oracle.Oracle;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Something that a generated query may use, and whose use is counted. */
interface Feature {
    /** Whether the oracle has the feature, with PostgreSQL's meaning. */
    boolean isKnownTo(Oracle oracle);

    static List<Feature> all() {
        return Stream.<Feature>concat(Arrays.stream(Construct.values()), Form.ALL.stream())
                .toList();
    }
}
