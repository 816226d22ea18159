package dev.asterism.executor.join;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.kernel.BadValues;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Serves an {@code OR} of equalities with an index for each branch. Their chains are merged, so no row comes twice. */
final class AlternativesIndex implements CandidateIndex {
    private final List<Branch> branches = new ArrayList<>();
    private final CandidateIndex allOfKey;
    private final Run run;

    private record Branch(List<Expression> probeKeys, CandidateIndex chains) {}

    /** Each branch's index also has the join's own keys. */
    AlternativesIndex(
            List<List<Clue>> alternatives, JoinTable table, CandidateIndex allOfKey, Reservation memory, Run run) {
        this.allOfKey = allOfKey;
        this.run = run;
        for (List<Clue> equalities : alternatives) {
            List<Expression> buildKeys = new ArrayList<>();
            List<Expression> probeKeys = new ArrayList<>();
            List<JoinKey> keys = new ArrayList<>();
            for (JoinKey key : table.keys()) {
                DataType type = table.rows().types().get(key.buildChannel());
                buildKeys.add(new Column(key.buildChannel(), type));
                probeKeys.add(new Column(key.probeChannel(), type));
                keys.add(new JoinKey(keys.size(), keys.size(), key.nullsMatch()));
            }
            for (Clue equality : equalities) {
                buildKeys.add(equality.build());
                probeKeys.add(equality.probe());
                keys.add(new JoinKey(keys.size(), keys.size(), equality.relation() == Relation.NOT_DISTINCT));
            }
            BuildRows values = table.rows().compute(buildKeys, memory, run);
            long[] unmatchable =
                    values.withNullIn(KeyChannels.where(keys, false).build());
            JoinIndex index = JoinIndex.build(values, new KeyChannels(keys), unmatchable, run, memory);
            branches.add(new Branch(probeKeys, new KeyChains(index, table.settled(), memory)));
        }
    }

    @Override
    public Walk newWalk() {
        return new Merge();
    }

    private final class Merge implements Walk {
        private final List<Walk> walks =
                branches.stream().map(branch -> branch.chains().newWalk()).toList();
        private final List<List<Evaluator>> keys = branches.stream()
                .map(branch -> branch.probeKeys().stream()
                        .map(key -> Evaluators.evaluator(key, run.evaluation()))
                        .toList())
                .toList();
        private final Walk fallback = allOfKey.newWalk();

        /** Each branch's candidate for each probe row. Null if a key fails, which the whole condition may know how to avoid. */
        private int @Nullable [][] cursors;

        @Override
        public int[] first(Batch probe) {
            int[][] found = BadValues.orNull(() -> IntStream.range(0, walks.size())
                    .mapToObj(branch -> walks.get(branch)
                            .first(Batch.of(
                                    probe.rowCount(),
                                    keys.get(branch).stream()
                                            .map(key -> key.evaluate(probe).flatten())
                                            .toList())))
                    .toArray(int[][]::new));
            cursors = found;
            if (found == null) {
                return fallback.first(probe);
            }
            int[] rows = new int[probe.rowCount()];
            Arrays.setAll(rows, row -> lowest(found, row));
            return rows;
        }

        @Override
        public int next(int probeRow, int buildRow) {
            int[][] found = cursors;
            if (found == null) {
                return fallback.next(probeRow, buildRow);
            }
            for (int branch = 0; branch < found.length; branch++) {
                if (found[branch][probeRow] == buildRow) {
                    found[branch][probeRow] = walks.get(branch).next(probeRow, buildRow);
                }
            }
            return lowest(found, probeRow);
        }

        /** Taken as unsigned, {@link JoinIndex#NONE} comes after every row. */
        private static int lowest(int[][] cursors, int probeRow) {
            int lowest = JoinIndex.NONE;
            for (int[] branch : cursors) {
                lowest = Integer.compareUnsigned(branch[probeRow], lowest) < 0 ? branch[probeRow] : lowest;
            }
            return lowest;
        }
    }
}
