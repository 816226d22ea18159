package dev.asterism.planner.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** {@code UNPIVOT}, which makes a row for each of its entries. */
public final class Unpivot extends TableClause {
    /** Each is an expression, a row of them or a star, perhaps with an alias. */
    public final List<SqlNode> entries;

    public final String nameColumn;
    public final List<String> valueColumns;
    public final boolean keepsNulls;

    public Unpivot(
            SqlNode table,
            List<SqlNode> entries,
            String nameColumn,
            List<String> valueColumns,
            boolean keepsNulls,
            SqlParserPos position) {
        super("unpivot " + List.of(nameColumn, valueColumns, keepsNulls), table, entries, position);
        this.entries = entries;
        this.nameColumn = nameColumn;
        this.valueColumns = valueColumns;
        this.keepsNulls = keepsNulls;
    }
}
