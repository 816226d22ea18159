package dev.asterism.calcite;

import java.util.Objects;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Finds the casts that Calcite adds to bring decimals to one type, and then runs itself. It takes a {@code NUMERIC} to have
 * {@link Column#NUMERIC_PLACES} places, so such a cast may round a value without the user having asked for that.
 */
final class AddedCasts extends RexShuttle {
    private final int mostDigits;
    private int fewestPlaces = Integer.MAX_VALUE;

    private AddedCasts(int mostDigits) {
        this.mostDigits = mostDigits;
    }

    /** The most places that a {@code NUMERIC} keeps in all of Calcite's part of the chosen plan. */
    static int placesKept(RelOptCluster cluster) {
        AddedCasts casts =
                new AddedCasts(cluster.getTypeFactory().getTypeSystem().getMaxPrecision(SqlTypeName.DECIMAL));
        casts.search(Objects.requireNonNull(cluster.getPlanner().getRoot()));
        return casts.fewestPlaces;
    }

    private void search(RelNode candidates) {
        RelNode node = candidates.stripped();
        if (!(node instanceof AsterismRel)) {
            node.accept(this);
            node.getInputs().forEach(this::search);
        }
    }

    /** Calcite drops places only when it runs out of digits. A cast to fewer places and fewer digits is the user's. */
    @Override
    public RexNode visitCall(RexCall call) {
        if (call.isA(SqlKind.CAST) && !(call.operands.get(0) instanceof RexLiteral)) {
            RelDataType from = call.operands.get(0).getType();
            RelDataType to = call.getType();
            if (SqlTypeUtil.isDecimal(from)
                    && SqlTypeUtil.isDecimal(to)
                    && from.getScale() >= Column.NUMERIC_PLACES
                    && (to.getScale() >= from.getScale() || to.getPrecision() == mostDigits)) {
                fewestPlaces = Math.min(fewestPlaces, to.getScale());
            }
        }
        return super.visitCall(call);
    }
}
