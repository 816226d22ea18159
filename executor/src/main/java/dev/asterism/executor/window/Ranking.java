package dev.asterism.executor.window;

import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;

/** The functions of a row's place in its partition. */
final class Ranking {
    private Ranking() {}

    static FlatVector rank(String function, Partitions partitions) {
        partitions.reserve((long) Long.BYTES * partitions.size);
        if (function.equals("row_number")) {
            long[] numbers = new long[partitions.size];
            for (int partition = 0; partition < partitions.count(); partition++) {
                int start = partitions.bounds[partition];
                for (int row = start; row < partitions.bounds[partition + 1]; row++) {
                    numbers[row] = row - start + 1L;
                }
            }
            return new LongVector(numbers, numbers.length, null);
        }
        return function.equals("rank") || function.equals("dense_rank")
                ? wholeRanks(function.equals("dense_rank"), partitions)
                : relativeRanks(function.equals("cume_dist"), partitions);
    }

    /** The number of buckets is that of the partition's first row.  */
    static FlatVector ntile(AggregateCall call, Partitions partitions) {
        LongVector counts = (LongVector) partitions.evaluate(call.arguments().get(0));
        partitions.reserve((long) Long.BYTES * partitions.size);
        VectorBuilder out = new VectorBuilder(Layout.LONG, partitions.size);
        for (int partition = 0; partition < partitions.count(); partition++) {
            int start = partitions.bounds[partition];
            int rows = partitions.bounds[partition + 1] - start;
            long buckets = counts.isNull(start) ? 1 : checkBuckets(counts.values()[start]);
            for (int row = 0; row < rows; row++) {
                if (counts.isNull(start)) {
                    out.appendNull();
                } else {
                    out.appendLong(bucketOf(row, rows, buckets));
                }
            }
        }
        return out.build();
    }

    static long checkBuckets(long buckets) {
        if (buckets <= 0) {
            throw new AsterismException(
                    SqlState.INVALID_ARGUMENT_FOR_NTILE, "the argument of ntile must be greater than zero");
        }
        return buckets;
    }

    /** The earlier buckets are the larger. */
    static long bucketOf(long row, long rows, long buckets) {
        long small = rows / buckets;
        long inLarge = rows % buckets * (small + 1);
        return 1 + (row < inLarge ? row / (small + 1) : rows % buckets + (row - inLarge) / small);
    }

    private static FlatVector wholeRanks(boolean dense, Partitions partitions) {
        long[] ranks = new long[partitions.size];
        int[] peers = partitions.peerBounds();
        int group = 0;
        for (int partition = 0; partition < partitions.count(); partition++) {
            for (int first = group; peers[group] < partitions.bounds[partition + 1]; group++) {
                long rank = 1L + (dense ? group - first : peers[group] - peers[first]);
                Arrays.fill(ranks, peers[group], peers[group + 1], rank);
            }
        }
        return new LongVector(ranks, ranks.length, null);
    }

    private static FlatVector relativeRanks(boolean cumulative, Partitions partitions) {
        double[] ranks = new double[partitions.size];
        int[] peers = partitions.peerBounds();
        int group = 0;
        for (int partition = 0; partition < partitions.count(); partition++) {
            int start = partitions.bounds[partition];
            double rows = partitions.bounds[partition + 1] - start;
            for (; peers[group] < partitions.bounds[partition + 1]; group++) {
                double rank =
                        cumulative ? (peers[group + 1] - start) / rows : (peers[group] - start) / Math.max(1, rows - 1);
                Arrays.fill(ranks, peers[group], peers[group + 1], rank);
            }
        }
        return new DoubleVector(ranks, ranks.length, null);
    }
}
