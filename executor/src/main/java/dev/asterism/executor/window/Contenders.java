package dev.asterism.executor.window;

import dev.asterism.executor.aggregate.GroupNumbers;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.MappingFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.plan.WindowExec;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.WideVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Thins out the input of a window that is asked for the first few places of each partition, so that little is left to sort.
 * Each thread keeps a heap of the best values of the first sort key that it has seen in each partition, and drops a row that
 * comes after a full heap. It lets all rows pass once that does not pay, or has no room.
 */
final class Contenders implements UnaryOperator<Batch> {
    /** The most values in all the heaps of a thread. */
    private static final int MAX_WORDS = 1 << 20;

    /** After so many rows, at least half of them must have been dropped. */
    private static final int TRIAL_ROWS = 1 << 18;

    private final int[] partitionChannels;
    private final SortKey key;
    private final DataType keyType;
    private final int places;
    private final Reservation memory;

    /** Null once all rows pass. */
    private @Nullable GroupNumbers partitions;

    /** A heap of {@link #places} words for each partition, with the worst first. Empty places are worse than any word. */
    private long[] heaps = {};

    private long seen;
    private long dropped;

    private Contenders(WindowExec node, int places, Reservation memory) {
        this.places = places;
        this.memory = memory;
        List<DataType> types = node.input().types();
        partitionChannels =
                node.partitionChannels().stream().mapToInt(Integer::intValue).toArray();
        key = node.order().get(0);
        keyType = types.get(key.channel());
        partitions = memory.attempt(() -> new GroupNumbers(
                node.partitionChannels().stream().map(types::get).toList(), memory));
    }

    /** Opens a window's input. */
    static OperatorFactory among(WindowExec node, Run run) {
        OperatorFactory input = run.open(node.input());
        Object bound = node.places() == null ? null : Evaluators.constant(node.places(), run.evaluation());
        if (!(bound instanceof Long places) || places < 1 || places > MAX_WORDS) {
            return input;
        }
        List<Reservation> held = new ArrayList<>();
        return new MappingFactory(
                        input,
                        () -> {
                            Reservation memory = run.reserve(WindowCalls.OWNER);
                            held.add(memory);
                            return new Contenders(node, places.intValue(), memory);
                        },
                        channel -> -1)
                .onClose(() -> held.forEach(Reservation::close));
    }

    @Override
    public Batch apply(Batch batch) {
        GroupNumbers known = partitions;
        if (known == null) {
            return batch;
        }
        Vector[] keys = Arrays.stream(partitionChannels).mapToObj(batch::column).toArray(Vector[]::new);
        int[] numbers = memory.attempt(() -> number(known, keys, batch.rowCount()));
        if (numbers == null || (seen > TRIAL_ROWS && dropped < seen / 2)) {
            partitions = null;
            heaps = new long[0];
            memory.close();
            return batch;
        }
        long[] words = words(KeyForm.of(keyType).keys(batch.flatColumn(key.channel())));
        int[] kept = new int[words.length];
        int count = 0;
        for (int row = 0; row < words.length; row++) {
            if (words[row] <= heaps[numbers[row] * places]) {
                replaceWorst(numbers[row] * places, words[row]);
                kept[count++] = row;
            }
        }
        seen += words.length;
        dropped += words.length - count;
        return batch.select(kept, count);
    }

    /** Each row's partition, which then has a heap; null if the heaps would be too many. */
    private int @Nullable [] number(GroupNumbers known, Vector[] keys, int count) {
        int[] numbers = keys.length == 0 ? new int[count] : known.number(keys, count);
        long needed = (long) Math.max(1, known.size()) * places;
        if (needed > MAX_WORDS) {
            return null;
        }
        int before = heaps.length;
        if (needed > before) {
            int length = (int) Math.min(MAX_WORDS, Math.max(needed, 2L * before));
            memory.grow((long) Long.BYTES * (length - before));
            heaps = Arrays.copyOf(heaps, length);
            Arrays.fill(heaps, before, length, Long.MAX_VALUE);
        }
        return numbers;
    }

    private void replaceWorst(int first, long word) {
        int hole = 0;
        for (int child = 1; child < places; child = 2 * hole + 1) {
            if (child + 1 < places && heaps[first + child + 1] > heaps[first + child]) {
                child++;
            }
            if (heaps[first + child] <= word) {
                break;
            }
            heaps[first + hole] = heaps[first + child];
            hole = child;
        }
        heaps[first + hole] = word;
    }

    /** A word for each value. A row with a larger word comes later, while rows with equal words may come in any order. */
    private long[] words(FlatVector values) {
        long flip = key.descending() ? -1 : 0;
        long ofNull = key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        long[] words = new long[values.size()];
        for (int row = 0; row < words.length; row++) {
            words[row] = values.isNull(row) ? ofNull : word(values, row) ^ flip;
        }
        return words;
    }

    private static long word(FlatVector values, int row) {
        if (values instanceof LongVector longs) {
            return longs.values()[row];
        } else if (values instanceof DoubleVector doubles) {
            return DoubleVector.orderedBits(doubles.values()[row]);
        } else if (values instanceof WideVector wide) {
            long high = wide.high(row);
            long low = wide.lows()[row];
            return high == low >> 63 ? low : high < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        BytesVector bytes = (BytesVector) values;
        long prefix = 0;
        for (int i = 0; i < Math.min(Long.BYTES, bytes.length(row)); i++) {
            prefix |= (bytes.data()[bytes.offsets()[row] + i] & 0xFFL) << (Long.SIZE - Byte.SIZE * (i + 1));
        }
        return prefix ^ Long.MIN_VALUE;
    }
}
