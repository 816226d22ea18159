package dev.asterism.executor.kernel;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.WideVector;

/** A hash set of the values in a vector, as equality in SQL sees them. */
public final class ValueSet {
    private static final long SPREAD = 0x9E37_79B9_7F4A_7C15L;

    private final DataType type;
    private final FlatVector members;
    private final long[] fingerprints;
    /** Rows of {@link #members}, plus one; zero where free. */
    private final int[] slots;

    private final int shift;

    /** The members are not NULL. */
    public ValueSet(DataType type, FlatVector values) {
        this.type = type;
        members = KeyForm.of(type).keys(values);
        fingerprints = fingerprints(members);
        slots = new int[Math.max(64, Integer.highestOneBit(members.size()) * 8)];
        shift = Long.numberOfLeadingZeros(slots.length - 1L);
        for (int row = 0; row < members.size(); row++) {
            slots[find(fingerprints[row], members, row)] = row + 1;
        }
    }

    /** For each row, 1 when its value is a member and else 0. */
    public long[] contains(FlatVector values) {
        FlatVector keys = KeyForm.of(type).keys(values);
        long[] prints = fingerprints(keys);
        long[] found = new long[keys.size()];
        for (int row = 0; row < found.length; row++) {
            found[row] = slots[find(prints[row], keys, row)] == 0 ? 0 : 1;
        }
        return found;
    }

    /** The slot that holds a value, or the free one where it belongs. */
    private int find(long fingerprint, FlatVector keys, int row) {
        boolean fingerprintIsValue = keys instanceof LongVector || keys instanceof DoubleVector;
        int slot = (int) ((fingerprint * SPREAD) >>> shift);
        for (int member = slots[slot] - 1; member >= 0; member = slots[slot] - 1) {
            if (fingerprints[member] == fingerprint
                    && (fingerprintIsValue || members.compare(member, keys, row) == 0)) {
                break;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private static long[] fingerprints(FlatVector values) {
        if (values instanceof LongVector longs) {
            return longs.values();
        }
        long[] prints = new long[values.size()];
        if (values instanceof DoubleVector doubles) {
            for (int row = 0; row < prints.length; row++) {
                prints[row] = Long.reverseBytes(DoubleVector.orderedBits(doubles.values()[row]));
            }
        } else if (values instanceof WideVector wides) {
            for (int row = 0; row < prints.length; row++) {
                prints[row] = wides.high(row) * SPREAD + wides.lows()[row];
            }
        } else if (values instanceof BytesVector bytes) {
            byte[] data = bytes.data();
            int[] offsets = bytes.offsets();
            for (int row = 0; row < prints.length; row++) {
                long print = 1;
                for (int i = offsets[row]; i < offsets[row + 1]; i++) {
                    print = print * 257 + data[i];
                }
                prints[row] = print;
            }
        }
        return prints;
    }
}
