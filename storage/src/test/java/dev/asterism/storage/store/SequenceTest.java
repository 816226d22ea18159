package dev.asterism.storage.store;

import static dev.asterism.storage.store.Tables.TINY;
import static dev.asterism.storage.store.Tables.commit;
import static dev.asterism.storage.store.Tables.createPairs;
import static dev.asterism.storage.store.Tables.insert;
import static dev.asterism.storage.store.Tables.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.journal.SequenceCounter;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Sequences across crashes, checkpoints and threads. */
class SequenceTest {
    private final SimulatedDisk disk = new SimulatedDisk();
    private final Store store = Store.open(disk, TINY);

    private NamedObject define() {
        long id = store.newTableId();
        return new NamedObject(
                id, "public", "s", new SequenceDefinition(DataType.BIGINT, 1, 1, 1, Long.MAX_VALUE, false, id, 1));
    }

    private NamedObject create() {
        NamedObject sequence = define();
        commit(store, transaction -> transaction.changeCatalog(catalog -> catalog.withObject(sequence)));
        return sequence;
    }

    private static long nextOn(SimulatedDisk crashed, NamedObject sequence) {
        try (Store reopened = Store.open(crashed, TINY)) {
            return reopened.numbers().next(sequence);
        }
    }

    @Test
    void noNumberIsGivenAgainAfterAPowerCutAtAnyMoment() {
        NamedObject sequence = create();
        Random random = new Random(1);
        for (int step = 0; step < 120; step++) {
            switch (random.nextInt(12)) {
                case 0 -> store.checkpoint();
                case 1 -> store.numbers().forRows(sequence, random.nextInt(50));
                case 2 ->
                    store.numbers()
                            .set(
                                    sequence.as(SequenceDefinition.class),
                                    new SequenceCounter.Position(1 + random.nextInt(1000), true));
                default -> {}
            }
            long given = store.numbers().next(sequence);
            assertThat(nextOn(disk.afterLosingUnsynced(), sequence))
                    .as("step %d", step)
                    .isGreaterThan(given);
        }
    }

    @Test
    void mostNumbersCostNoWriteAndACleanCloseSkipsNone() {
        NamedObject sequence = create();
        int before = disk.steps().size();
        LongStream.rangeClosed(1, 10_000)
                .forEach(number -> assertThat(store.numbers().next(sequence)).isEqualTo(number));
        assertThat(disk.steps().size() - before).isLessThan(100);
        store.close();
        assertThat(nextOn(disk, sequence)).isEqualTo(10_001);
    }

    @Test
    void numbersTakenBeforeTheSequenceIsCommittedOutlastACheckpoint() {
        NamedObject sequence = define();
        commit(store, transaction -> {
            transaction.changeCatalog(catalog -> catalog.withObject(sequence));
            store.numbers().next(sequence);
            store.checkpoint();
        });
        long given = store.numbers().next(sequence);
        assertThat(nextOn(disk.afterLosingUnsynced(), sequence)).isGreaterThan(given);
    }

    @Test
    void theNumbersOfCommittedRowsAreNeverGivenAgain() {
        long table = createPairs(store, "t", 0);
        NamedObject sequence = define().asPartOf(new NamedObject.Whole(table, 0));
        commit(store, transaction -> transaction.changeCatalog(catalog -> catalog.withObject(sequence)));
        commit(
                store,
                transaction ->
                        insert(transaction, table, List.of(row(store.numbers().forRows(sequence, 3)[2], 0))));
        assertThat(nextOn(disk.afterLosingUnsynced(), sequence)).isEqualTo(4);
    }

    @Test
    void threadsNeverShareANumber() {
        NamedObject sequence = create();
        long distinct = LongStream.range(0, 20_000)
                .parallel()
                .map(i -> {
                    if (i % 5000 == 0) {
                        store.checkpoint();
                    }
                    return store.numbers().next(sequence);
                })
                .distinct()
                .count();
        assertThat(distinct).isEqualTo(20_000);
        assertThat(nextOn(disk.afterLosingUnsynced(), sequence)).isGreaterThan(20_000);
    }
}
