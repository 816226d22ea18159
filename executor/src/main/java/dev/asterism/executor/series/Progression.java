package dev.asterism.executor.series;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;

/** The values of one series after another. One thread uses it. */
interface Progression {
    /** Starts the series that one row of these vectors, none of them NULL there, describes. */
    void start(FlatVector starts, FlatVector stops, FlatVector steps, int row);

    /** Appends the next values, and returns how many: fewer than {@code room} only at the end. */
    int append(int room, VectorBuilder out);

    static AsterismException zeroStep() {
        return new AsterismException(SqlState.INVALID_PARAMETER_VALUE, "the step of generate_series cannot be zero");
    }
}
