package dev.asterism.executor.star;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.join.BuildSide;
import dev.asterism.executor.join.RowNumbers;
import dev.asterism.executor.pipeline.MappingFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.executor.plan.StarJoinExec;
import dev.asterism.executor.plan.StarJoinExec.Arm;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.Rows;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Has a star's aggregate group by numbers in the place of its arms' text. To group by a customer's name and address and by
 * the year, it groups by a number for the name and address, and by the year. The text comes back from the arm when a
 * group's column is read, so never for the groups that a {@code HAVING} or a limit drops.
 */
final class NumberedKeys {
    /** Keys of one arm that are in the same grouping sets, by their positions, and the arm's column that numbers them. */
    private record Bundle(int arm, List<Integer> keys, RowNumbers numbers) {}

    private final StarJoinExec star;
    private final Aggregation written;
    private final List<Bundle> bundles = new ArrayList<>();

    /** The positions of the keys that stay as they are. They come first among the new keys, and the bundles follow. */
    private final List<Integer> plain;

    /** Adds a column to an arm for each of its bundles. */
    NumberedKeys(StarJoinExec star, Aggregation written, List<BuildSide> tables) {
        this.star = star;
        this.written = written;
        plain = new ArrayList<>(
                IntStream.range(0, written.keys().size()).boxed().toList());
        int first = star.fact().types().size();
        for (int arm = 0; arm < tables.size(); arm++) {
            int end = first + width(star.arms().get(arm));
            number(arm, tables.get(arm), first, end);
            first = end;
        }
    }

    private void number(int arm, BuildSide table, int first, int end) {
        Map<List<Boolean>, List<Integer>> bySets = new LinkedHashMap<>();
        // A later arm that spills reads the numbers of all rows, also of those that it or the filter then drops.
        boolean mayBeReadEarly = arm < star.arms().size() - 1;
        for (int key : plain) {
            Expression value = written.keys().get(key);
            if (suits(value, first, end) && !(mayBeReadEarly && Evaluators.canFail(value))) {
                List<Boolean> sets = written.groupingSets().stream()
                        .map(set -> set.contains(key))
                        .toList();
                bySets.computeIfAbsent(sets, unseen -> new ArrayList<>()).add(key);
            }
        }
        for (List<Integer> keys : bySets.values()) {
            List<Expression> values = keys.stream()
                    .map(key -> Expressions.replaceColumns(
                            written.keys().get(key), column -> new Column(column.channel() - first, column.type())))
                    .toList();
            RowNumbers numbers = values.stream().anyMatch(value -> value.type().layout() == Layout.BYTES)
                    ? table.number(values)
                    : null;
            if (numbers != null) {
                bundles.add(new Bundle(arm, keys, numbers));
                plain.removeAll(keys);
            }
        }
    }

    /** A number cannot tell 1.0 from 1.00, or 0 from -0, so such a group might show a value that none of its rows has. */
    private static boolean suits(Expression key, int first, int end) {
        BitSet channels = Expressions.channels(key);
        return channels.nextSetBit(0) >= first
                && channels.length() <= end
                && KeyForm.equalMeansSame(key.type())
                && !Evaluators.isVolatile(key);
    }

    private static int width(Arm arm) {
        return arm.suppliesColumns() ? arm.plan().types().size() : 0;
    }

    boolean isEmpty() {
        return bundles.isEmpty();
    }

    /** How many columns an arm has after its own. */
    int addedTo(int arm) {
        return (int) bundles.stream().filter(bundle -> bundle.arm == arm).count();
    }

    /** Moves the added columns of joined rows to their end, so that the others are where the plan expects them. */
    OperatorFactory withNumbersLast(OperatorFactory joined) {
        IntStream.Builder own = IntStream.builder();
        IntStream.Builder added = IntStream.builder();
        int channel = star.fact().types().size();
        IntStream.range(0, channel).forEach(own);
        for (int arm = 0; arm < star.arms().size(); arm++) {
            int end = channel + width(star.arms().get(arm));
            IntStream.range(channel, end).forEach(own);
            channel = end + addedTo(arm);
            IntStream.range(end, channel).forEach(added);
        }
        int[] channels = IntStream.concat(own.build(), added.build()).toArray();
        return new MappingFactory(joined, () -> batch -> batch.project(channels), unknown -> -1);
    }

    /** The aggregation by the new keys. */
    Aggregation aggregation() {
        List<Expression> keys =
                new ArrayList<>(plain.stream().map(written.keys()::get).toList());
        int first = star.joinedTypes().size();
        IntStream.range(0, bundles.size()).forEach(bundle -> keys.add(new Column(first + bundle, DataType.BIGINT)));
        return new Aggregation(
                keys,
                written.groupingSets().stream()
                        .map(set -> set.stream()
                                .map(this::newPosition)
                                .distinct()
                                .sorted()
                                .toList())
                        .toList(),
                written.calls());
    }

    private int newPosition(int key) {
        for (int bundle = 0; bundle < bundles.size(); bundle++) {
            if (bundles.get(bundle).keys.contains(key)) {
                return plain.size() + bundle;
            }
        }
        return plain.indexOf(key);
    }

    /** Groups by the new keys as the groups that the plan asked for. */
    Batch restore(Batch groups) {
        List<ColumnSource> decoded = new ArrayList<>();
        int keyCount = written.keys().size();
        int newKeyCount = plain.size() + bundles.size();
        int[] channels = Rows.range(newKeyCount - keyCount, keyCount + groups.columnCount() - newKeyCount);
        for (int key = 0; key < keyCount; key++) {
            channels[key] = newPosition(key);
            if (channels[key] >= plain.size()) {
                Bundle bundle = bundles.get(channels[key] - plain.size());
                decoded.add(bundle.numbers.valuesOf(bundle.keys.indexOf(key), groups.column(channels[key])));
                channels[key] = groups.columnCount() + decoded.size() - 1;
            }
        }
        return groups.beside(Batch.of(groups.rowCount(), decoded)).project(channels);
    }
}
