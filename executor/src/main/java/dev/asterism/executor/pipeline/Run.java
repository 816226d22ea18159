package dev.asterism.executor.pipeline;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.memory.TempFile;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * One execution of a plan, as its operators see it. Opening a node is ordinary sequential code that drains the inputs
 * that it needs whole. The calling thread always works too, so a call never waits for a free worker.
 */
public interface Run {
    /** Opens a node. The caller closes the factory, or hands it to something that does. */
    OperatorFactory open(PhysicalPlan plan);

    /** Pushes every row into sinks, one for each thread and at least one; then closes the input. */
    <S extends Sink> List<S> drain(OperatorFactory input, Supplier<S> newSink);

    /** Reads rows in order, as compact batches, while workers run a bounded way ahead. Closing it closes the input. */
    BatchReader stream(OperatorFactory input);

    /** Runs jobs {@code 0..count)} on this run's threads, and waits for them. */
    void parallel(int count, IntConsumer job);

    /** A new, empty reservation. The run closes it at its end if its owner has not. */
    Reservation reserve(String owner);

    /** As {@link #reserve}, for rows on their way, whose size the operator cannot choose. */
    Reservation reserveForBatches(String owner);

    /** Where operators spill. The run closes it at its end. */
    TempFile tempFile();

    /** Whether operators should spill although they have room, and take a batch of rows to be all that fits. */
    boolean forcesSpill();

    /** The value kept under a key for the whole run, made now if this is the first call. Only while opening nodes. */
    <T> T shared(Object key, Class<T> type, Supplier<T> make);

    /** This run, with the rows that work tables of the given id read. */
    Run withWorkTable(int id, Supplier<OperatorFactory> rows);

    OperatorFactory openWorkTable(int id);

    /** This run, in which some scans leave out more rows. */
    Run wanting(List<WantedKeys> keys);

    /** Whether another plan, whose one external scan reads a batch, gives any row in this run's snapshot. */
    boolean givesRows(PhysicalPlan plan, Batch input);

    EvaluationContext evaluation();

    /** The most rows that an operator puts in a batch. */
    int batchRows();

    int threads();

    /** Scans advance it by the blocks that they pass. */
    Progress progress();

    /** Throws {@code 57014} once the run is cancelled. The driver calls it for each batch; long loops must too. */
    void checkCancelled();
}
