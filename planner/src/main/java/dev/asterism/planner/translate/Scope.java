package dev.asterism.planner.translate;

import dev.asterism.executor.expression.Expression;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;

/** Gives meaning to the parts of an expression that depend on where it stands. */
interface Scope {
    Expression field(RexInputRef field);

    Expression outerField(RexCorrelVariable row, int index);

    Expression subquery(RexSubQuery subquery);

    Expression window(RexOver window);
}
