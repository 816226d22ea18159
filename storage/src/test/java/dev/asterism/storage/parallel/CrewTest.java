package dev.asterism.storage.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;

class CrewTest {
    /** A pool whose workers begin only when the test runs them. */
    private final Queue<Runnable> queued = new ArrayDeque<>();

    private final List<Integer> done = new ArrayList<>();

    @Test
    void theCallerDoesEverythingWhenThePoolIsBusyOrClosed() {
        Executor closed = task -> {
            throw new RejectedExecutionException();
        };
        Crew.run(queued::add, 3, 3, (lane, job) -> done.add(job));
        Crew.run(closed, 3, 2, (lane, job) -> done.add(job));
        assertThat(queued).hasSize(2);
        queued.forEach(Runnable::run);
        assertThat(done).containsExactly(0, 1, 2, 0, 1);
    }

    @Test
    void noJobBeginsAfterAFailure() {
        assertThatThrownBy(() -> Crew.run(queued::add, 2, 5, (lane, job) -> done.add(1 / (1 - job))))
                .isInstanceOf(ArithmeticException.class);
        queued.forEach(Runnable::run);
        assertThat(done).containsExactly(1);
    }

    @Test
    void eachJobRunsOnceAndEachResultComesInItsTurn() {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        try {
            AtomicIntegerArray runs = new AtomicIntegerArray(10_000);
            int[] byLane = new int[4];
            Crew.run(pool, byLane.length, runs.length(), (lane, job) -> byLane[lane] += runs.incrementAndGet(job));
            assertThat(byLane[0] + byLane[1] + byLane[2] + byLane[3]).isEqualTo(runs.length());

            OrderedResults<Integer> results = new OrderedResults<>(pool, 4);
            for (int taken = 0, added = 0; taken < runs.length(); taken++) {
                while (results.size() < 8 && added < runs.length()) {
                    int job = added++;
                    results.add(() -> job * runs.incrementAndGet(job));
                }
                assertThat(results.take()).isEqualTo(2 * taken);
            }
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void aWorkerThatRanOutOfJobsIsHiredAgain() {
        OrderedResults<Boolean> results = new OrderedResults<>(queued::add, 2);
        for (int round = 0; round < 2; round++) {
            results.add(() -> done.add(1));
            results.add(() -> done.add(2));
            assertThat(queued).hasSize(1);
            while (!queued.isEmpty()) {
                queued.remove().run();
            }
        }
        assertThat(done).containsExactly(1, 2, 1, 2);
    }

    @Test
    void aFailureStopsLaterTasksButNotTheResultsBeforeIt() {
        OrderedResults<Boolean> results = new OrderedResults<>(queued::add, 2);
        results.add(() -> {
            throw new ArithmeticException();
        });
        results.add(() -> done.add(2));
        queued.remove().run();
        results.addFirst(() -> done.add(0));
        assertThat(results.take()).isTrue();
        assertThatThrownBy(results::take).isInstanceOf(ArithmeticException.class);
        assertThat(done).containsExactly(0);
    }
}
