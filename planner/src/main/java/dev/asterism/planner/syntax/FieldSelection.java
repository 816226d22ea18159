package dev.asterism.planner.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** {@code (row).name}, or {@code (row).*}. */
public final class FieldSelection extends SqlCall {
    private final SqlNode row;
    private final @Nullable String name;

    /** The name is null for an asterisk. */
    public FieldSelection(SqlNode row, @Nullable String name, SqlParserPos position) {
        super(position);
        this.row = row;
        this.name = name;
    }

    public SqlNode row() {
        return row;
    }

    public @Nullable String name() {
        return name;
    }

    @Override
    public SqlOperator getOperator() {
        return new SqlSpecialOperator("field " + (name == null ? "*" : name), SqlKind.DOT);
    }

    @Override
    public List<SqlNode> getOperandList() {
        return List.of(row);
    }
}
