package dev.asterism.planner.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** An item of {@code FROM} whose rows a {@link ClaimingQuery} claims. */
public final class ClaimedTable extends TableClause {
    public final boolean exclusive;

    /** Whether {@code OF} names it. */
    public final boolean named;

    public ClaimedTable(SqlNode table, boolean exclusive, boolean named) {
        super(exclusive ? "for update" : "for share", table, List.of(), table.getParserPosition());
        this.exclusive = exclusive;
        this.named = named;
    }
}
