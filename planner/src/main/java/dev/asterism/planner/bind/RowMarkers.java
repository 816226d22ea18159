package dev.asterism.planner.bind;

import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Trees;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/**
 * Tells a row that an outer join made up, which is NULL as a value, from a real row of NULLs. A table whose whole row
 * the query may use gets a further field below the join, which is never NULL there.
 */
final class RowMarkers {
    private final @Nullable SqlSelect select;
    private @Nullable Set<String> used;

    RowMarkers(@Nullable SqlSelect select) {
        this.select = select;
    }

    FromItem mark(FromItem side, PlanBuilder plans) {
        if (side.ranges().stream().noneMatch(this::needsMarker)) {
            return side;
        }
        FromItem marked = plans.extend(side, List.of(Terms.TRUE));
        return marked.named(
                side.fields(),
                side.ranges().stream()
                        .map(range -> needsMarker(range) ? range.marked(side.width()) : range)
                        .toArray(Range[]::new));
    }

    /** A name that is also one of the table's columns means the column. */
    private boolean needsMarker(Range range) {
        if (used == null) {
            used = select == null ? Set.of() : possibleRows(select);
        }
        String name = Names.key(range.name());
        return range.marker() == null
                && (used.contains(name + ".*")
                        || (used.contains(name)
                                && range.fields().stream().noneMatch(field -> Names.same(field.name(), name))));
    }

    /** The bare names in a query's expressions, and its stars that are not just listed. */
    private static Set<String> possibleRows(SqlSelect select) {
        Set<SqlNode> others = Collections.newSetFromMap(new IdentityHashMap<>());
        Trees.tables(select).forEach(table -> others.add(Trees.withoutAlias(table)));
        select.getSelectList().stream()
                .filter(item -> item instanceof SqlIdentifier name && name.isStar())
                .forEach(others::add);
        Set<String> names = new HashSet<>();
        Trees.walk(select, node -> {
            if (node.getKind() == SqlKind.AS) {
                others.addAll(((SqlCall) node).getOperandList().subList(1, ((SqlCall) node).operandCount()));
            } else if (node instanceof SqlIdentifier name && !others.contains(node)) {
                int parts = name.names.size();
                if (name.isStar() && parts > 1) {
                    names.add(Names.key(name.names.get(parts - 2)) + ".*");
                } else if (name.isSimple()) {
                    names.add(Names.key(name.getSimple()));
                }
            }
            return true;
        });
        return names;
    }
}
