package dev.asterism.planner.syntax;

import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** A query with {@code FOR UPDATE} or one of its kin. The tables that it is about are {@link ClaimedTable}s. */
public final class ClaimingQuery extends SqlOrderBy {
    public ClaimingQuery(
            SqlParserPos position,
            SqlNode query,
            SqlNodeList order,
            @Nullable SqlNode offset,
            @Nullable SqlNode limit) {
        super(position, query, order, offset, limit);
    }
}
