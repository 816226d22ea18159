package dev.asterism.executor.join;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A text column of a build side that is not copied. The vectors in which its values arrived are kept, be they blocks of a
 * table or dictionaries, and a row holds an <em>address</em>: the number of its vector above its position there. Most rows
 * of a dimension never match, and those that do can keep their dictionary's codes.
 */
final class SharedText {
    /** A dictionary is kept if it is at most this many times the size of the first values that are taken from it. */
    private static final int DICTIONARY_EXCESS = 4;

    /** A thread's first dictionary may be this much larger. */
    private static final long SMALL_DICTIONARY_BYTES = 64 << 10;

    /** Fewer rows of another join are copied, and do not keep all its text alive. */
    private static final int FEWEST_ADOPTED_ROWS = 100;

    /** Such text stays if the join spills, so it is taken only while the join holds at most this share of the memory. */
    private static final int ADOPTED_SHARE = 8;

    private static final BytesVector NONE = new BytesVector(new byte[0], new int[1], 0, null);

    private BytesVector[] vectors = new BytesVector[4];
    private int count;
    private boolean allInOne = true;
    private @Nullable SharedText adopted;
    private int firstAdopted;
    private final AtomicLong valueBytes = new AtomicLong();
    private final AtomicLong largestAverage = new AtomicLong();

    static boolean suits(DataType type) {
        return type.layout() == Layout.BYTES && KeyForm.isPlain(type);
    }

    /** The bytes of all the rows' values. */
    long valueBytes() {
        return valueBytes.get();
    }

    /** The bytes of an average value, in the batch where that was largest. */
    long largestAverage() {
        return largestAverage.get();
    }

    /** One thread's means of adding rows. */
    final class Writer {
        private final Reservation reservation;
        private final Allowance memory;
        private final List<Integer> numbers = new ArrayList<>();
        private @Nullable FlatVector last;

        Writer(Reservation reservation) {
            this.reservation = reservation;
            memory = new Allowance(reservation);
        }

        /** Keeps a column's values, and gives their addresses. Null if there is no room. */
        @Nullable
        LongVector add(Batch batch, int channel) {
            if (batch.source(channel) instanceof AddressedText other
                    && adopt(other.text(), batch.rowCount(), reservation)) {
                LongVector theirs = (LongVector) batch.readAlike(channel, other.addresses());
                long[] addresses = new long[batch.rowCount()];
                long shift = (long) firstAdopted << 32;
                Arrays.setAll(addresses, row -> theirs.values()[row] + shift);
                valueBytes.addAndGet(other.text().largestAverage() * addresses.length);
                return new LongVector(addresses, addresses.length, theirs.nulls());
            }
            return add(batch.column(channel));
        }

        private @Nullable LongVector add(Vector values) {
            long bytes = BytesVector.flatBytes(values);
            long[] addresses = new long[values.size()];
            DictionaryVector coded = values instanceof DictionaryVector given
                            && isWorthKeeping(given.dictionary(), bytes)
                    ? given
                    : new DictionaryVector(values.flatten(), Rows.range(0, addresses.length), addresses.length, null);
            if (!keep(coded.dictionary())) {
                return null;
            }
            long vector = (long) numbers.get(numbers.size() - 1) << 32;
            int[] codes = coded.codes();
            for (int row = 0; row < addresses.length; row++) {
                addresses[row] = vector | codes[row];
            }
            long[] nulls = Bitmaps.or(
                    coded.nulls(),
                    Bitmaps.gather(coded.dictionary().nulls(), codes, addresses.length),
                    addresses.length);
            valueBytes.addAndGet(bytes);
            largestAverage.accumulateAndGet(bytes / addresses.length, Math::max);
            return new LongVector(addresses, addresses.length, nulls);
        }

        private boolean isWorthKeeping(FlatVector dictionary, long bytes) {
            return dictionary.equals(last)
                    || dictionary.retainedBytes()
                            <= DICTIONARY_EXCESS * bytes + (last == null ? SMALL_DICTIONARY_BYTES : 0);
        }

        private boolean keep(FlatVector vector) {
            if (!vector.equals(last)) {
                if (!reservation.hasRoom(vector.retainedBytes()) || !memory.tryGrow(vector.retainedBytes())) {
                    return false;
                }
                last = vector;
                numbers.add(register((BytesVector) vector));
            }
            return true;
        }

        /** Lets go of the vectors, once no row has their addresses. */
        void release() {
            synchronized (SharedText.this) {
                // Other threads may have the first vector too.
                numbers.stream().filter(number -> number > 0).forEach(number -> vectors[number] = NONE);
            }
            numbers.clear();
            last = null;
            memory.close();
        }
    }

    /** Whether this has all the vectors of another join's text, which it takes now if that is worth their memory. */
    private synchronized boolean adopt(SharedText other, int rows, Reservation memory) {
        if (adopted != null || rows < FEWEST_ADOPTED_ROWS || other.onlyVector() != null) {
            return other.equals(adopted);
        }
        List<BytesVector> theirs =
                Arrays.stream(other.vectors()).takeWhile(Objects::nonNull).toList();
        long bytes = theirs.stream().mapToLong(BytesVector::retainedBytes).sum();
        if (memory.held() + bytes > memory.limit() / ADOPTED_SHARE
                || !memory.hasRoom(bytes)
                || !memory.tryGrow(bytes)) {
            return false;
        }
        adopted = other;
        firstAdopted = count;
        theirs.forEach(this::append);
        largestAverage.accumulateAndGet(other.largestAverage(), Math::max);
        return true;
    }

    private synchronized int register(BytesVector vector) {
        return count > 0 && vector.equals(vectors[0]) ? 0 : append(vector);
    }

    private int append(BytesVector vector) {
        if (count == vectors.length) {
            vectors = Arrays.copyOf(vectors, 2 * count);
        }
        allInOne &= count == 0 || vector.equals(vectors[0]);
        vectors[count] = vector;
        return count++;
    }

    private synchronized BytesVector[] vectors() {
        return vectors;
    }

    /** The vector that holds every value, if one does. */
    synchronized @Nullable BytesVector onlyVector() {
        return allInOne && count > 0 ? vectors[0] : null;
    }

    /** The values at some addresses. */
    Vector read(LongVector addresses) {
        BytesVector only = onlyVector();
        if (only == null) {
            return copy(addresses);
        }
        long[] values = addresses.values();
        int[] codes = new int[addresses.size()];
        for (int row = 0; row < codes.length; row++) {
            codes[row] = (int) values[row];
        }
        return new DictionaryVector(only, codes, codes.length, addresses.nulls());
    }

    /** Lengths first, so that the bytes are copied once. */
    private BytesVector copy(LongVector addresses) {
        BytesVector[] sources = vectors();
        long[] values = addresses.values();
        int size = addresses.size();
        int[] starts = new int[size];
        int[] offsets = new int[size + 1];
        long total = 0;
        for (int row = 0; row < size; row++) {
            if (!addresses.isNull(row)) {
                int[] ends = sources[(int) (values[row] >>> 32)].offsets();
                starts[row] = ends[(int) values[row]];
                total += ends[(int) values[row] + 1] - starts[row];
            }
            offsets[row + 1] = (int) total;
        }
        byte[] data = new byte[BytesVector.checkedLength(total)];
        for (int row = 0; row < size; row++) {
            int length = offsets[row + 1] - offsets[row];
            if (length > 0) {
                System.arraycopy(sources[(int) (values[row] >>> 32)].data(), starts[row], data, offsets[row], length);
            }
        }
        return new BytesVector(data, offsets, size, addresses.nulls());
    }
}
