package dev.asterism.planner.parser;

import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.SourceText;
import dev.asterism.planner.syntax.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The text of a check, a generated column or the condition of an index, which names columns of one table. */
public final class StoredExpression {
    private final String sql;
    private final List<SqlIdentifier> columns = new ArrayList<>();

    public StoredExpression(String sql) {
        this.sql = sql;
        Trees.walk(StatementParser.expression(sql), node -> {
            if (node instanceof SqlIdentifier name) {
                columns.add(name);
            }
            return true;
        });
    }

    public boolean reads(String column) {
        return columns.stream().anyMatch(name -> Names.same(Names.last(name), column));
    }

    /** The text with one column under another name, and no column qualified by the table's. */
    public String renaming(String from, String to) {
        return rewritten(column -> Names.same(column, from) ? to : column);
    }

    public String unqualified() {
        return rewritten(column -> column);
    }

    private String rewritten(UnaryOperator<String> newName) {
        SourceText source = new SourceText(sql);
        List<SourceText.Edit> edits = new ArrayList<>();
        for (SqlIdentifier name : columns) {
            String column = newName.apply(Names.last(name));
            if (!column.equals(Names.last(name)) || !name.isSimple()) {
                SqlParserPos position = name.getParserPosition();
                edits.add(new SourceText.Edit(source.start(position), source.end(position), Names.quote(column)));
            }
        }
        return source.edited(0, sql.length(), edits);
    }
}
