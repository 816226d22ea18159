package dev.asterism.executor.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.asterism.executor.pipeline.CancelFlag;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

/** One thread plays every run, by a fake clock. While the long run sleeps, the others go on working. */
class SchedulerTest {
    private static final long MILLISECOND = 1_000_000;
    private static final int CORES = 2;
    private static final double RESTING_PART = (double) Scheduler.REST / Scheduler.PERIOD;

    private final List<String> pools = new ArrayList<>();
    /** A task stays in its pool until a test runs it. */
    private final List<Runnable> tasks = new ArrayList<>();

    private final FakeClock clock = new FakeClock();
    private final Scheduler scheduler = new Scheduler(pool("usual"), pool("long"), CORES, clock);
    private final CancelFlag cancel = new CancelFlag();
    /** What the other runs do in each millisecond. */
    private Runnable others = () -> {};

    private final class FakeClock implements Scheduler.Clock {
        /** The system's clock may be negative too. */
        private long now = -1000 * Scheduler.PERIOD;

        private long slept;
        private boolean inOthers;

        @Override
        public long now() {
            return now;
        }

        @Override
        public void sleep(long nanos) {
            assertThat(inOthers).as("whether a run that should work rests").isFalse();
            slept += nanos;
            pass(nanos / MILLISECOND);
        }

        void pass(long millis) {
            for (long each = 0; each < millis; each++) {
                now += MILLISECOND;
                inOthers = true;
                others.run();
                inOthers = false;
            }
        }
    }

    private Executor pool(String name) {
        return task -> {
            pools.add(name);
            tasks.add(task);
        };
    }

    /** A run that may use every core, and uses so many threads. */
    private Scheduler.Share using(int threads, CancelFlag flag) {
        Scheduler.Share run = scheduler.share(CORES, flag);
        for (int worker = 1; worker < threads; worker++) {
            run.execute(() -> {});
        }
        return run;
    }

    /** Works until so many milliseconds have passed, and returns the part of them for which the run rested. */
    private double work(Scheduler.Share run, long millis) {
        long began = clock.now;
        clock.slept = 0;
        while (clock.now - began < millis * MILLISECOND) {
            clock.pass(1);
            run.giveWay();
        }
        return (double) clock.slept / (clock.now - began);
    }

    private Scheduler.Share longRun(int threads) {
        Scheduler.Share run = using(threads, cancel);
        assertThat(work(run, 2000)).isZero();
        return run;
    }

    /** A run that has done enough to be timed. */
    private Scheduler.Share newRun(int threads) {
        Scheduler.Share run = using(threads, new CancelFlag());
        for (int call = 0; call < 20; call++) {
            run.giveWay();
        }
        return run;
    }

    /** A client that sends one run of 10 ms after another. */
    private Runnable shortRuns(int threads) {
        Deque<Scheduler.Share> current = new ArrayDeque<>(List.of(newRun(threads)));
        return () -> {
            if (clock.now / MILLISECOND % 10 == 0) {
                current.remove().close();
                current.add(newRun(threads));
            }
            current.element().giveWay();
        };
    }

    @Test
    void aLongRunRestsBesideShortOnesAndStillGetsOn() {
        Scheduler.Share run = longRun(CORES);
        others = shortRuns(CORES);
        assertThat(work(run, 4000)).isCloseTo(RESTING_PART, within(0.08));
    }

    @Test
    void aRunIsShortUntilItHasUsedItsTime() {
        others = shortRuns(CORES);
        Scheduler.Share run = newRun(CORES);
        // Beside one other run, it has one of the two cores.
        assertThat(work(run, Scheduler.SHORT_RUN / MILLISECOND - 5)).isZero();
        assertThat(work(run, 100)).isPositive();
    }

    @Test
    void runsOfLikeLengthLeaveEachOtherAlone() {
        Scheduler.Share run = longRun(CORES);
        Scheduler.Share later = newRun(CORES);
        others = later::giveWay;
        assertThat(work(run, 200)).isPositive();
        work(run, 2000);
        assertThat(work(run, 2000)).isZero();
    }

    @Test
    void nobodyRestsWhileThereAreCoresForAll() {
        Scheduler.Share run = longRun(1);
        others = shortRuns(1);
        assertThat(work(run, 400)).isZero();
    }

    @Test
    void aWorkerThatHasEndedLeavesItsCoreToOthers() {
        Scheduler.Share run = longRun(CORES);
        others = shortRuns(1);
        assertThat(work(run, 400)).isPositive();
        tasks.forEach(Runnable::run);
        assertThat(work(run, 400)).isZero();
    }

    @Test
    void nobodyRestsForARunThatWaitsOrHasEnded() {
        Scheduler.Share run = longRun(CORES);
        newRun(CORES).close();
        assertThat(work(run, 100)).isZero();

        // This one might wait for a lock that the long run holds, or for its client.
        Scheduler.Share waiting = newRun(CORES);
        work(run, 25);
        assertThat(work(run, 400)).isZero();
        others = waiting::giveWay;
        assertThat(work(run, 40)).isPositive();
    }

    @Test
    void aWaitIsNotCountedAsWork() {
        Scheduler.Share run = newRun(CORES);
        clock.pass(5000);
        others = shortRuns(CORES);
        assertThat(work(run, 8)).isZero();
    }

    @Test
    void aQueryByKeyMakesNobodyRest() {
        Scheduler.Share run = longRun(CORES);
        others = () -> scheduler.share(CORES, new CancelFlag()).giveWay();
        assertThat(work(run, 100)).isZero();
    }

    @Test
    void aCancelReachesARunThatRests() {
        Scheduler.Share run = longRun(CORES);
        Runnable client = shortRuns(CORES);
        others = () -> {
            client.run();
            if (clock.slept > 0) {
                cancel.cancel();
            }
        };
        assertThatThrownBy(() -> work(run, 100)).hasMessageContaining("cancelled");
        assertThat(clock.slept).isLessThan(Scheduler.REST / 2);
    }

    @Test
    void theWorkersOfAnOutrankedRunHoldNoThreadOfTheUsualPool() {
        Scheduler.Share run = longRun(CORES);
        others = shortRuns(1);
        work(run, 10);
        run.execute(() -> {});
        newRun(1).execute(() -> {});
        assertThat(pools).containsExactly("usual", "long", "usual");
    }
}
