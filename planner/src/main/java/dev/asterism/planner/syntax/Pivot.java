package dev.asterism.planner.syntax;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;

/** {@code PIVOT}, which makes a column for each measure and each combination of its axes' entries. */
public final class Pivot extends TableClause {
    public final List<Measure> measures;
    public final List<Axis> axes;

    /** Empty for all the columns that nothing else here uses. */
    public final List<SqlNode> groups;

    /** An expression over aggregates. Its name is its alias if it has one, and otherwise its text. */
    public record Measure(SqlNode expression, String name, boolean aliased) {}

    /**
     * Some expressions, and the values of them that get columns.
     *
     * @param entries each a value or a row, perhaps with an alias; empty for all the values that occur
     */
    public record Axis(List<SqlNode> expressions, List<SqlNode> entries) {}

    public Pivot(SqlNode table, List<Measure> measures, List<Axis> axes, List<SqlNode> groups, SqlParserPos position) {
        super(
                "pivot " + measures.stream().map(Measure::name).toList(),
                table,
                parts(measures, axes, groups, position),
                position);
        this.measures = measures;
        this.axes = axes;
        this.groups = groups;
    }

    private static List<SqlNode> parts(
            List<Measure> measures, List<Axis> axes, List<SqlNode> groups, SqlParserPos position) {
        List<SqlNode> parts = new ArrayList<>(groups);
        measures.forEach(measure -> parts.add(measure.expression()));
        for (Axis axis : axes) {
            parts.add(new SqlNodeList(axis.expressions(), position));
            parts.addAll(axis.entries());
        }
        return parts;
    }
}
