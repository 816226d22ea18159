package dev.asterism.planner.bind;

import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * The result of grouping: its keys, then its aggregates. An expression over it is first bound over the ungrouped row
 * followed by these fields, and then rewritten to use only them.
 */
final class Groups {
    private final RelNode rel;
    private final int inputWidth;
    private final Positions<RexNode> keys = new Positions<>();
    private final IdentityHashMap<SqlNode, Integer> outputs;
    private final List<SqlNode> keysWithSubqueries;
    private final IdentityHashMap<RexInputRef, Use> uses = new IdentityHashMap<>();

    private record Use(String column, SqlNode where) {}

    /**
     * Describes an aggregation.
     *
     * @param outputs the field of each aggregate and each key, as written
     */
    Groups(RelNode rel, int inputWidth, List<RexNode> keys, IdentityHashMap<SqlNode, Integer> outputs) {
        this.rel = rel;
        this.inputWidth = inputWidth;
        this.keys.addAll(keys);
        this.outputs = outputs;
        this.keysWithSubqueries = outputs.entrySet().stream()
                .filter(output -> output.getValue() < keys.size() && Trees.contains(output.getKey(), Trees::isQuery))
                .map(Map.Entry::getKey)
                .toList();
    }

    RelNode rel() {
        return rel;
    }

    @Nullable
    Integer fieldOf(FunctionCall aggregate) {
        return outputs.get(aggregate);
    }

    /** The field that an expression is known to be. Subqueries are bound anew each time, so their text is compared. */
    @Nullable
    RexNode find(SqlNode node) {
        Integer field = outputs.get(node);
        for (SqlNode key : keysWithSubqueries) {
            if (field == null && key.equalsDeep(node, Litmus.IGNORE)) {
                field = outputs.get(key);
            }
        }
        return field == null
                ? null
                : new RexInputRef(inputWidth + field, output(field).getType());
    }

    /** Remembers where a column was written, for the failure if it turns out not to be grouped. */
    void noteUse(RexInputRef reference, String column, SqlNode where) {
        uses.put(reference, new Use(column, where));
    }

    /** The key that is a field of the ungrouped row. */
    int keyOf(int inputField, SqlIdentifier name) {
        for (int key = 0; key < keys.size(); key++) {
            if (keys.get(key) instanceof RexInputRef reference && reference.getIndex() == inputField) {
                return key;
            }
        }
        throw ungrouped(new Use(name.toString(), name));
    }

    RexNode rewrite(RexNode expression) {
        return expression.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                int key = keys.indexOf(call);
                return key >= 0 ? output(key) : super.visitCall(withKeysNested(call));
            }

            @Override
            public RexNode visitInputRef(RexInputRef reference) {
                int field = reference.getIndex() >= inputWidth
                        ? reference.getIndex() - inputWidth
                        : keys.indexOf(reference);
                if (field < 0) {
                    throw ungrouped(Objects.requireNonNull(uses.get(reference)));
                }
                return output(field);
            }
        });
    }

    /** Undoes the flattening of {@code (a OR b) OR c} where {@code a OR b} is a key, and likewise for AND. */
    private RexCall withKeysNested(RexCall call) {
        if (!call.isA(SqlKind.AND) && !call.isA(SqlKind.OR)) {
            return call;
        }
        List<RexNode> operands = new ArrayList<>(call.getOperands());
        keys.stream()
                .filter(key -> key.isA(call.getKind()))
                .map(RexCall.class::cast)
                .sorted(Comparator.comparingInt(key -> -key.getOperands().size()))
                .forEachOrdered(key -> {
                    int start;
                    while ((start = Collections.indexOfSubList(operands, key.getOperands())) >= 0) {
                        operands.subList(start, start + key.getOperands().size())
                                .clear();
                        operands.add(start, key);
                    }
                });
        return call.clone(call.getType(), operands);
    }

    private RexInputRef output(int field) {
        return RexInputRef.of(field, rel.getRowType());
    }

    private static AsterismException ungrouped(Use use) {
        return Problems.at(
                SqlState.GROUPING_ERROR,
                "column \"" + use.column() + "\" must appear in GROUP BY or be used in an aggregate",
                use.where());
    }
}
