package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.planner.syntax.WriteClauses;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Computes the parts of {@code DO UPDATE} that have subqueries, over each new row joined to the one that it conflicts with. */
final class ConflictSubqueries {
    private final Binding binding;
    private final TableDefinition table;
    private final WriteClauses clauses;
    private final WriteClauses.Conflict conflict;

    ConflictSubqueries(Binding binding, TableDefinition table, WriteClauses clauses, WriteClauses.Conflict conflict) {
        this.binding = binding;
        this.table = table;
        this.clauses = clauses;
        this.conflict = conflict;
    }

    static List<SqlNode> in(WriteClauses.@Nullable Conflict conflict) {
        return conflict == null
                ? List.of()
                : Stream.concat(
                                conflict.action().assignments().stream().map(WriteClauses.Assignment::value),
                                Stream.ofNullable(conflict.action().condition()))
                        .filter(part -> Trees.contains(part, Trees::isQuery))
                        .toList();
    }

    /** The new rows, with those values after their columns. */
    Projection extend(Projection proposed, Environment environment, CarriedValues carried) {
        PlanBuilder plans = binding.plans();
        // As in a MERGE, only rows that may be read take part, and the others fail when they are about to be updated.
        binding.namespace().security().changing(Statement.ChangeKind.MERGE, true);
        FromItem stored = new FromBinder(binding, environment).bind(clauses.target());
        List<Column> excluded = proposed.fields().stream()
                .map(field -> plans.references.to(field, true))
                .toList();
        List<Expression> sameKey = key().columnIds().stream()
                .map(table::position)
                .<Expression>map(
                        column -> new Comparison(Relation.EQUAL, stored.row().get(column), excluded.get(column)))
                .toList();
        FromItem both = new FromItem(
                plans.join(JoinKind.LEFT, proposed.plan(), stored.plan(), Terms.and(sameKey), false),
                Columns.concat(stored.row(), excluded),
                stored.fields(),
                List.of(
                        stored.ranges().get(0),
                        new Range(null, "excluded", stored.fields(), List.of()).shifted(stored.width())));

        ExpressionBinder binder = new ExpressionBinder(binding, new Scope(binding, both, environment), "ON CONFLICT");
        SubqueryFields.bind(conflict.action().assignments(), binder);
        SqlNode where = conflict.action().condition();
        Expression conflicts = Terms.notNull(stored.row().get(table.columns().size()));
        Expression updates = where == null ? conflicts : Terms.onlyIf(conflicts, binder.condition(where));
        for (SqlNode part : in(conflict)) {
            refuseLateColumns(part);
            carried.carry(part, part.equals(where) ? updates : Terms.onlyIf(updates, binder.bind(part)));
        }
        return plans.project(both.plan(), Columns.concat(excluded, carried.values()));
    }

    private KeyDefinition key() {
        KeyDefinition key = new RowBinder(binding, table)
                .updatingArbiters(clauses.target(), conflict)
                .get(0);
        if (key.partial() != null
                || key.columnIds().stream().anyMatch(id -> table.column(id).generatedSql() != null)) {
            throw Problems.unsupported(
                    "a subquery in ON CONFLICT of a partial index or a generated column", conflict.position());
        }
        return key;
    }

    /** These columns get their values only while the row is written. */
    private void refuseLateColumns(SqlNode part) {
        Trees.walk(part, node -> {
            if (node instanceof SqlIdentifier name
                    && name.names.size() == 2
                    && Names.same(name.names.get(0), "excluded")
                    && table.findColumn(Names.last(name))
                            .filter(column -> column.identity() != null || column.generatedSql() != null)
                            .isPresent()) {
                throw Problems.unsupported("an excluded identity or generated column beside a subquery", name);
            }
            return true;
        });
    }
}
