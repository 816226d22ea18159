package dev.asterism.planner.syntax;

import com.google.common.collect.Sets;
import dev.asterism.planner.statement.ParameterUses;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Finds the parameters that a write uses plainly: as the whole value of a column, or compared with a bare column. */
public final class PlainParameters {
    private PlainParameters() {}

    /** {@code all} has every use of a parameter in the statement. A query has no clauses. */
    public static ParameterUses of(int count, List<SqlDynamicParam> all, SqlNode root, @Nullable WriteClauses clauses) {
        if (clauses == null || count == 0) {
            return new ParameterUses(count, Set.of(), Set.of());
        }
        Set<SqlNode> comparedNodes = Sets.newIdentityHashSet();
        LiftedLiterals.forEachCompared(root, comparedNodes::add);
        Set<SqlNode> storedNodes = storedBy(root, clauses);
        Set<Integer> compared = new HashSet<>();
        Set<Integer> stored = new HashSet<>();
        Set<Integer> others = new HashSet<>();
        for (SqlDynamicParam use : all) {
            (storedNodes.contains(use) ? stored : comparedNodes.contains(use) ? compared : others).add(use.getIndex());
        }
        stored.removeAll(others);
        compared.removeAll(others);
        compared.removeAll(stored);
        return new ParameterUses(count, Set.copyOf(compared), Set.copyOf(stored));
    }

    private static Set<SqlNode> storedBy(SqlNode root, WriteClauses clauses) {
        Set<SqlNode> values = Sets.newIdentityHashSet();
        if (root.getKind() == SqlKind.VALUES) {
            ((SqlCall) root).getOperandList().forEach(row -> values.addAll(Trees.fields(row)));
        }
        WriteClauses.Conflict conflict = clauses.conflict();
        Stream.concat(clauses.actions().stream(), conflict == null ? Stream.empty() : Stream.of(conflict.action()))
                .flatMap(action -> action.assignments().stream())
                .forEach(assignment -> values.add(assignment.value()));
        return values;
    }
}
