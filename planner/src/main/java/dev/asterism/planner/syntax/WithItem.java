package dev.asterism.planner.syntax;

import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** A query of {@code WITH}. */
public final class WithItem extends SqlWithItem {
    /** Whether it was written {@code AS MATERIALIZED}. */
    public final boolean materialized;

    public WithItem(
            SqlIdentifier name,
            @Nullable SqlNodeList columns,
            SqlNode query,
            SqlLiteral recursive,
            boolean materialized) {
        super(name.getParserPosition(), name, columns, query, recursive);
        this.materialized = materialized;
    }
}
