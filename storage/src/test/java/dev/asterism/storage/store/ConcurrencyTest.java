package dev.asterism.storage.store;

import static dev.asterism.storage.store.Tables.TINY;
import static dev.asterism.storage.store.Tables.assertSound;
import static dev.asterism.storage.store.Tables.commit;
import static dev.asterism.storage.store.Tables.createPairs;
import static dev.asterism.storage.store.Tables.insert;
import static dev.asterism.storage.store.Tables.key;
import static dev.asterism.storage.store.Tables.range;
import static dev.asterism.storage.store.Tables.row;
import static dev.asterism.storage.store.Tables.rows;
import static dev.asterism.storage.store.Tables.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(240)
class ConcurrencyTest {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final SimulatedDisk disk = new SimulatedDisk();

    @AfterEach
    void stopThreads() {
        threads.shutdownNow();
    }

    @Test
    void commitsShareASyncAndAreCheckedAgainstEachOther() throws Exception {
        Store store = Store.open(disk, TINY);
        long table = createPairs(store, "t", 0);
        int stepsBefore = disk.steps().size();
        CountDownLatch syncing = new CountDownLatch(1);
        CountDownLatch release = new CountDownLatch(1);
        disk.beforeStep(step -> {
            if (step.startsWith("sync")) {
                syncing.countDown();
                await(release);
            }
        });
        List<Future<Boolean>> commits = new ArrayList<>();
        List<Thread> waiters = Collections.synchronizedList(new ArrayList<>());
        for (int key : new int[] {0, 1, 2, 3, 3}) {
            Transaction transaction = store.begin();
            insert(transaction, table, range(key, key + 1));
            commits.add(threads.submit(() -> {
                waiters.add(Thread.currentThread());
                return commits(transaction);
            }));
            syncing.await();
        }
        while (waiters.size() < 5
                || !List.copyOf(waiters).stream().allMatch(thread -> thread.getState() == Thread.State.WAITING)) {
            Thread.sleep(1);
        }

        assertThat(rows(store, table))
                .as("nothing shows before its sync, and readers do not wait")
                .isEmpty();
        assertThat(commits).noneMatch(Future::isDone);
        release.countDown();
        int succeeded = 0;
        for (Future<Boolean> commit : commits) {
            succeeded += commit.get() ? 1 : 0;
        }
        assertThat(succeeded).isEqualTo(4);
        assertThat(rows(store, table)).containsExactlyInAnyOrderElementsOf(range(0, 4));
        assertThat(disk.steps().stream().skip(stepsBefore).filter(step -> step.startsWith("sync")))
                .hasSize(2);
    }

    @Test
    void transfersKeepTheTotal() throws Exception {
        transfer(100);
    }

    @Test
    @Tag("long")
    void manyTransfersKeepTheTotal() throws Exception {
        transfer(10_000);
    }

    private void transfer(int transfersEach) throws Exception {
        int accounts = 40;
        long total = accounts * (accounts - 1L) / 2;
        Store store =
                Store.open(disk, TINY.withBackground(true).withEncoders(threads).withCacheBytes(4000));
        long table = createPairs(store, "accounts", accounts);
        List<Future<?>> writers = new ArrayList<>();
        for (int writer = 0; writer < 8; writer++) {
            Random random = new Random(writer);
            writers.add(threads.submit(() -> {
                int done = 0;
                while (done < transfersEach) {
                    Transaction transaction = store.begin();
                    for (int amount : new int[] {-3, 3}) {
                        long account = random.nextInt(accounts);
                        update(
                                transaction,
                                table,
                                row -> key(row) == account,
                                row -> row(account, (Long) row.get(1) + amount));
                    }
                    done += commits(transaction) ? 1 : 0;
                }
            }));
        }
        Future<?> vacuums = threads.submit(() -> {
            while (!writers.stream().allMatch(Future::isDone)) {
                store.vacuum();
            }
        });
        do {
            List<List<Object>> rows = rows(store, table);
            assertThat(rows.size()).isEqualTo(accounts);
            assertThat(rows.stream().mapToLong(row -> (Long) row.get(1)).sum()).isEqualTo(total);
        } while (!vacuums.isDone());
        vacuums.get();
        for (Future<?> writer : writers) {
            writer.get();
        }
        assertThat(rows(Store.open(disk.afterLosingUnsynced(), TINY), table)).hasSameElementsAs(rows(store, table));
        store.close();
        assertSound(disk);
        assertThat(disk.openHandles()).isZero();
    }

    @Test
    void theBackgroundSealsAGrowingTail() throws InterruptedException {
        try (Store store = Store.open(disk, TINY.withBackground(true))) {
            long table = createPairs(store, "t", 0);
            CountDownLatch sealed = new CountDownLatch(1);
            disk.beforeStep(step -> {
                if (step.startsWith("rename")) {
                    sealed.countDown();
                }
            });
            range(0, 16).forEach(row -> commit(store, transaction -> insert(transaction, table, List.of(row))));
            sealed.await();
            assertThat(disk.named(".extent")).hasSize(1);
            assertThat(rows(store, table)).isEqualTo(range(0, 16));
        }
    }

    private static boolean commits(Transaction transaction) {
        try {
            transaction.commit();
            return true;
        } catch (AsterismException e) {
            assertThat(e.state()).isEqualTo(SqlState.WRITE_CONFLICT);
            return false;
        }
    }

    private static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
