package dev.asterism.storage.extent;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.WideVector;

/** Komihash 5.0 of a value. Equal values hash alike. Stored sketches depend on it, so it never changes. */
public final class ValueHash {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private ValueHash() {}

    public static long of(long value) {
        return HASHER.hashLongToLong(value);
    }

    /** The hash of a row that is not NULL. */
    public static long of(FlatVector values, int row) {
        if (values instanceof LongVector longs) {
            return of(longs.values()[row]);
        }
        if (values instanceof BytesVector bytes) {
            return HASHER.hashBytesToLong(bytes.data(), bytes.offsets()[row], bytes.length(row));
        }
        if (values instanceof WideVector wides) {
            return HASHER.hashLongLongToLong(wides.lows()[row], wides.high(row));
        }
        return of(DoubleVector.orderedBits(((DoubleVector) values).values()[row]));
    }
}
