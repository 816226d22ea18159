package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code COMMENT ON} a table, a view or a column. An empty comment is none. */
record CommentCommand(Statement.Comment comment) implements Command.Write {
    @Override
    public long run(Execution execution) {
        Names names = execution.names();
        if (names.findView(comment.relation()).isPresent()) {
            ViewDefinition view = names.findView(comment.relation()).orElseThrow();
            execution.changeCatalog(catalog -> catalog.withView(
                    view.withColumns(columns(view.columns())).withComment(ownComment(view.comment()))));
        } else {
            TableDefinition table = names.table(comment.relation());
            execution.changeCatalog(catalog -> catalog.withTable(
                    table.withColumns(columns(table.columns())).withComment(ownComment(table.comment()))));
        }
        return 0;
    }

    private @Nullable String ownComment(@Nullable String old) {
        return comment.column() == null ? text() : old;
    }

    private List<ColumnDefinition> columns(List<ColumnDefinition> old) {
        String name = comment.column();
        if (name == null) {
            return old;
        }
        ColumnDefinition target = Names.column(comment.relation().name(), old, name);
        return old.stream()
                .map(column -> column.equals(target) ? column.withComment(text()) : column)
                .toList();
    }

    private @Nullable String text() {
        return "".equals(comment.text()) ? null : comment.text();
    }
}
