package dev.asterism.planner.bind;

import dev.asterism.planner.statement.RowAction;
import dev.asterism.planner.syntax.QueryTree;
import dev.asterism.planner.syntax.WriteClauses;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Binds {@code UPDATE}, {@code DELETE} and {@code MERGE} as one query of actions, row ids and new rows. */
public final class ChangeBinder {
    private final Binding binding;
    private final Rels rels;
    private final Coercions coercions;
    private final TableDefinition table;
    private final QueryTree tree;
    private final Environment environment;
    private final SqlSelect select;

    public ChangeBinder(Binding binding, TableDefinition table, QueryTree tree) {
        this.binding = binding;
        this.rels = binding.rels();
        this.coercions = binding.coercions();
        this.table = table;
        this.tree = tree;
        this.environment = tree.root() instanceof SqlWith with
                ? new WithBinder(binding, with).bind(Environment.EMPTY)
                : Environment.EMPTY;
        this.select = (SqlSelect) (tree.root() instanceof SqlWith with ? with.body : tree.root());
    }

    /** The rows of {@code UPDATE} or {@code DELETE}, which have one action. */
    public RelNode updateOrDelete() {
        FromItem rows = new FromBinder(binding, environment).bind(select.getFrom());
        SqlNode where = select.getWhere();
        if (where != null) {
            Scope scope = Precomputed.scope(binding, rows, environment, List.of(where), false);
            RexNode condition = new ExpressionBinder(binding, scope, "WHERE").condition(where);
            rows = rows.over(rels.filter(scope.from().rel(), condition, scope.takeVariables()));
        }
        WriteClauses.Action action = tree.writeClauses().actions().get(0);
        List<SqlNode> values = action.assignments().stream()
                .map(WriteClauses.Assignment::value)
                .toList();
        Scope scope = Precomputed.scope(binding, rows, environment, values, false);
        List<RexNode> outputs = new ArrayList<>(List.of(code(action.kind()), rowId(scope)));
        if (action.kind() == RowAction.UPDATE) {
            outputs.addAll(NewRows.of(table, action, oldRow(scope), new ExpressionBinder(binding, scope, "SET")));
        }
        return rels.project(scope.from().rel(), outputs, scope.takeVariables());
    }

    /** The rows of {@code MERGE}: first each finds its action, and then the actions give their values. */
    public RelNode merge() {
        List<WriteClauses.Action> actions = tree.writeClauses().actions();
        FromItem joined = new FromBinder(binding, environment).bind(select.getFrom());
        MergeScopes before = new MergeScopes(joined);
        List<RexNode> applies = new ArrayList<>();
        List<RexNode> numbers = new ArrayList<>();
        for (WriteClauses.Action action : actions) {
            SqlOperator test = action.matched() ? SqlStdOperatorTable.IS_NOT_NULL : SqlStdOperatorTable.IS_NULL;
            RexNode side = coercions.test(test, rowId(before.matched));
            SqlNode condition = action.condition();
            applies.add(
                    condition == null
                            ? side
                            : coercions.connect(
                                    SqlStdOperatorTable.AND,
                                    List.of(side, before.binder(action, "WHEN").condition(condition))));
            numbers.add(
                    coercions.literal(action.kind() == null ? null : Long.valueOf(numbers.size()), DataType.INTEGER));
        }
        RelNode numbered = rels.extend(joined.rel(), List.of(firstOf(applies, numbers)), before.takeVariables());
        RexNode number = RexInputRef.of(joined.width(), numbered.getRowType());
        RelNode acting = rels.filter(numbered, coercions.test(SqlStdOperatorTable.IS_NOT_NULL, number), Set.of());

        MergeScopes after = new MergeScopes(joined.over(acting));
        List<RexNode> chosen = new ArrayList<>();
        List<RexNode> codes = new ArrayList<>();
        List<List<RexNode>> newRows = new ArrayList<>();
        for (WriteClauses.Action action : actions) {
            chosen.add(coercions.test(
                    SqlStdOperatorTable.EQUALS, number, coercions.literal((long) chosen.size(), DataType.INTEGER)));
            codes.add(code(action.kind()));
            newRows.add(NewRows.of(
                    table,
                    action,
                    action.kind() == RowAction.INSERT ? null : oldRow(after.matched),
                    after.binder(action, "MERGE")));
        }
        List<RexNode> outputs = new ArrayList<>(List.of(firstOf(chosen, codes), rowId(after.matched)));
        IntStream.range(0, table.columns().size())
                .forEach(column -> outputs.add(firstOf(
                        chosen, newRows.stream().map(row -> row.get(column)).toList())));
        return rels.project(acting, outputs, after.takeVariables());
    }

    /** An action for rows that match nothing sees only the source. */
    private final class MergeScopes {
        private final Scope matched;
        private final Scope unmatched;

        MergeScopes(FromItem joined) {
            List<Field> fields = joined.fields()
                    .subList(table.columns().size(), joined.fields().size());
            this.matched = new Scope(binding, joined, environment);
            this.unmatched = new Scope(
                    binding,
                    new FromItem(
                            joined.rel(),
                            fields,
                            joined.ranges().subList(1, joined.ranges().size())),
                    environment);
        }

        ExpressionBinder binder(WriteClauses.Action action, String clause) {
            return new ExpressionBinder(binding, action.matched() ? matched : unmatched, clause);
        }

        Set<CorrelationId> takeVariables() {
            return Stream.of(matched, unmatched)
                    .flatMap(scope -> scope.takeVariables().stream())
                    .collect(Collectors.toSet());
        }
    }

    private RexNode firstOf(List<RexNode> conditions, List<RexNode> results) {
        List<RexNode> orNull = new ArrayList<>(results);
        orNull.add(coercions.literal(null, DataType.NULL));
        return coercions.choose(conditions, orNull, select);
    }

    private RexNode code(@Nullable RowAction action) {
        return coercions.literal(action == null ? null : Long.valueOf(action.code()), DataType.INTEGER);
    }

    /** The target is leftmost in the join, and its id follows its columns. */
    private RexNode rowId(Scope scope) {
        return scope.reference(table.columns().size());
    }

    private List<RexNode> oldRow(Scope scope) {
        return Rels.fields(scope.from().rel()).subList(0, table.columns().size());
    }
}
