package dev.asterism.planner.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;

/**
 * {@code generate_series} for each input row, whose last three fields are the start, the stop and the step. The output is
 * the input's fields, then the value.
 */
public final class Series extends SingleRel {
    public Series(RelNode input) {
        super(input.getCluster(), input.getCluster().traitSet(), input);
    }

    /** The position of the start among the input's fields. The stop and the step follow it. */
    public int startField() {
        return getInput().getRowType().getFieldCount() - 3;
    }

    @Override
    protected RelDataType deriveRowType() {
        RelDataType inputType = getInput().getRowType();
        return getCluster()
                .getTypeFactory()
                .builder()
                .addAll(inputType.getFieldList())
                .add(
                        "generate_series",
                        inputType.getFieldList().get(startField()).getType())
                .uniquify()
                .build();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Series(sole(inputs));
    }
}
