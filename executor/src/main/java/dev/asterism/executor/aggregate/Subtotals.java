package dev.asterism.executor.aggregate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Computes grouping sets from the groups of finer ones, so that the rows of a {@code ROLLUP} or {@code CUBE} are grouped
 * once and not once for each set.
 */
final class Subtotals {
    /** Up to this many batches' worth of groups are merged on one thread. */
    private static final int SERIAL_BATCHES = 2;

    private Subtotals() {}

    /** For each set, whether it must be collected from the rows, since no other can give its groups. */
    static boolean[] needRows(List<Grouping> sets) {
        boolean[] needed = new boolean[sets.size()];
        List<Integer> finest = new ArrayList<>();
        for (int set : finestFirst(sets)) {
            needed[set] = !sets.get(set).mergesCheaply()
                    || finest.stream().noneMatch(finer -> refines(sets.get(finer), sets.get(set)));
            if (needed[set]) {
                finest.add(set);
            }
        }
        return needed;
    }

    /** Adds the sets that {@code groups} lacks, each from the finer set that has the fewest groups. */
    static void complete(List<Grouping> sets, Map<Integer, List<GroupSlice>> groups, Reservation memory, Run run) {
        for (int set : finestFirst(sets)) {
            if (!groups.containsKey(set)) {
                Map.Entry<Integer, List<GroupSlice>> source = groups.entrySet().stream()
                        .filter(finer -> refines(sets.get(finer.getKey()), sets.get(set)))
                        .min(Comparator.comparingLong(finer -> size(finer.getValue())))
                        .orElseThrow();
                groups.put(set, derive(sets.get(set), source.getValue(), memory, run));
            }
        }
    }

    private static List<GroupSlice> derive(Grouping set, List<GroupSlice> finer, Reservation memory, Run run) {
        if (set.keyChannels().isEmpty() || size(finer) <= (long) SERIAL_BATCHES * run.batchRows()) {
            GroupTable table = new GroupTable(set, memory, run);
            finer.forEach(slice -> table.absorb(slice, run));
            return List.of(GroupSlice.whole(table));
        }
        PartitionedGroups partitions = new PartitionedGroups(set, memory, run);
        run.parallel(finer.size(), job -> partitions.merge(finer.get(job)));
        return partitions.slices();
    }

    private static List<Integer> finestFirst(List<Grouping> sets) {
        return IntStream.range(0, sets.size())
                .boxed()
                .sorted(Comparator.comparingInt(
                        set -> -sets.get(set).keyChannels().size()))
                .toList();
    }

    private static boolean refines(Grouping finer, Grouping coarser) {
        return finer.keyChannels().containsAll(coarser.keyChannels());
    }

    private static long size(List<GroupSlice> slices) {
        return slices.stream().mapToLong(GroupSlice::size).sum();
    }
}
