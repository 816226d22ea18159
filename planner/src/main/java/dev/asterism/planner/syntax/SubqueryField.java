package dev.asterism.planner.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;

/** One column of the subquery in {@code SET (a, b) = (SELECT ...)}. The fields of one assignment share their query. */
public final class SubqueryField extends SqlCall {
    public final SqlNode query;
    public final int position;
    public final int count;

    public SubqueryField(SqlNode query, int position, int count) {
        super(query.getParserPosition());
        this.query = query;
        this.position = position;
        this.count = count;
    }

    @Override
    public SqlOperator getOperator() {
        return new SqlSpecialOperator("field " + position, SqlKind.OTHER);
    }

    @Override
    public List<SqlNode> getOperandList() {
        return List.of(query);
    }
}
