package dev.asterism.planner.bind;

import dev.asterism.planner.statement.KeyColumns;
import dev.asterism.planner.syntax.QueryTree;
import dev.asterism.planner.syntax.WriteClauses;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Gives a write the {@code RETURNING} that a client's request for generated keys stands for. */
public final class GeneratedKeys {
    private GeneratedKeys() {}

    /** The clauses of a write as they are to be bound. */
    public static WriteClauses addTo(QueryTree write, TableDefinition table) {
        WriteClauses written = write.writeClauses();
        KeyColumns keys = write.keys();
        if (keys == null) {
            return written;
        }
        List<SqlNode> returning = names(keys, table).stream()
                .<SqlNode>map(name -> new SqlIdentifier(name, SqlParserPos.QUOTED_ZERO))
                .toList();
        return new WriteClauses(written.target(), written.joins(), written.actions(), written.conflict(), returning);
    }

    private static List<String> names(KeyColumns keys, TableDefinition table) {
        List<String> all = table.columns().stream().map(ColumnDefinition::name).toList();
        List<String> names = new ArrayList<>();
        for (String name : keys.names()) {
            if (table.findColumn(name).isEmpty()) {
                throw NewRows.missing(table, name);
            }
            names.add(name);
        }
        for (int number : keys.numbers()) {
            if (number < 1 || number > all.size()) {
                throw new AsterismException(
                                SqlState.INVALID_PARAMETER_VALUE,
                                "table \"%s\" has no column number %d; it has %d columns"
                                        .formatted(table.name(), number, all.size()))
                        .aboutTable(table.schema(), table.name());
            }
            names.add(all.get(number - 1));
        }
        return names.isEmpty() ? all : names;
    }
}
