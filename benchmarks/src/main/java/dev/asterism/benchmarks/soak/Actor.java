package dev.asterism.benchmarks.soak;

import java.io.IOException;
import java.sql.SQLException;
import java.util.SplittableRandom;

/** One client. It throws {@link WrongAnswer} or whatever it did not expect. */
interface Actor extends AutoCloseable {
    void act(SplittableRandom random) throws SQLException, InterruptedException;

    @Override
    void close() throws SQLException, IOException;
}
