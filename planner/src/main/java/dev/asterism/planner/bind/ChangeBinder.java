package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.StatementPlan;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.statement.RowAction;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.QueryTree;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.planner.syntax.WriteClauses;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.jspecify.annotations.Nullable;

/** Binds {@code UPDATE}, {@code DELETE} and {@code MERGE} as one query of actions, row ids and new rows. */
public final class ChangeBinder {
    private final Binding binding;
    private final PlanBuilder plans;
    private final Coercions coercions;
    private final TableDefinition table;
    private final QueryTree tree;
    private final Environment environment;
    private final SqlSelect select;
    private final CarriedValues carried;

    public ChangeBinder(Binding binding, TableDefinition table, QueryTree tree) {
        this.binding = binding;
        this.plans = binding.plans();
        this.coercions = binding.coercions();
        this.table = table;
        this.tree = tree;
        this.environment = tree.root() instanceof SqlWith with
                ? new WithBinder(binding, with).bind(binding.stages().surroundings())
                : binding.stages().surroundings();
        this.carried = new CarriedValues(binding, table.columns().size());
        this.select = (SqlSelect) (tree.root() instanceof SqlWith with ? with.body : tree.root());
    }

    /** What the rows have for {@code RETURNING}, after all else. */
    public CarriedValues carried() {
        return carried;
    }

    /** The rows of {@code UPDATE} or {@code DELETE}, which have one action. */
    public StatementPlan updateOrDelete() {
        FromItem rows = new FromBinder(binding, environment).bind(select.getFrom());
        SqlNode where = select.getWhere();
        if (where != null) {
            Scope scope = Precomputed.scope(binding, rows, environment, List.of(where));
            Expression condition = new ExpressionBinder(binding, scope, "WHERE").condition(where);
            rows = rows.over(plans.filter(scope.from().plan(), condition));
        }
        WriteClauses.Action action = tree.writeClauses().actions().get(0);
        List<SqlNode> values = action.assignments().stream()
                .map(WriteClauses.Assignment::value)
                .toList();
        Scope scope = Precomputed.scope(binding, rows, environment, values);
        List<Expression> outputs = new ArrayList<>(List.of(code(action.kind()), rowId(scope)));
        if (action.kind() == RowAction.UPDATE) {
            outputs.addAll(NewRows.of(table, action, oldRow(scope), new ExpressionBinder(binding, scope, "SET")));
        } else {
            binding.namespace().access().write(RowAction.DELETE, List.of());
        }
        carried.carryJoined(rows, tree.writeClauses().returning());
        return binding.plan(plans.project(scope.from().plan(), Columns.concat(outputs, carried.values())));
    }

    /** The rows of {@code MERGE}: first each finds its action, and then the actions give their values. */
    public StatementPlan merge() {
        List<WriteClauses.Action> actions = tree.writeClauses().actions();
        FromItem joined = new FromBinder(binding, environment).bind(select.getFrom());
        MergeScopes before = new MergeScopes(joined);
        List<Expression> applies = new ArrayList<>();
        List<Expression> numbers = new ArrayList<>();
        for (WriteClauses.Action action : actions) {
            Expression noTarget = new IsNull(rowId(before.matched));
            Expression noSource = new IsNull(joined.row().get(joined.width() - 1));
            Expression side = switch (action.match()) {
                case BOTH -> Coercions.and(List.of(new Not(noTarget), new Not(noSource)));
                case SOURCE_ONLY -> noTarget;
                case TARGET_ONLY -> noSource;
            };
            SqlNode condition = action.condition();
            applies.add(
                    condition == null
                            ? side
                            : Coercions.and(
                                    List.of(side, before.binder(action, "WHEN").condition(condition))));
            numbers.add(new Literal(action.kind() == null ? null : Long.valueOf(numbers.size()), DataType.INTEGER));
        }
        FromItem numbered = plans.extend(joined, List.of(firstOf(applies, numbers)));
        Expression number = numbered.row().get(joined.width());
        PlanNode acting = plans.filter(numbered.plan(), Terms.notNull(number));

        MergeScopes after = new MergeScopes(joined.over(acting));
        List<Expression> chosen = new ArrayList<>();
        List<Expression> codes = new ArrayList<>();
        List<List<Expression>> newRows = new ArrayList<>();
        for (WriteClauses.Action action : actions) {
            chosen.add(new Comparison(Relation.EQUAL, number, new Literal((long) chosen.size(), DataType.INTEGER)));
            codes.add(code(action.kind()));
            newRows.add(NewRows.of(
                    table,
                    action,
                    action.kind() == RowAction.INSERT ? null : oldRow(after.matched),
                    after.binder(action, "MERGE")));
        }
        List<Expression> outputs = new ArrayList<>(List.of(firstOf(chosen, codes), rowId(after.matched)));
        IntStream.range(0, table.columns().size())
                .forEach(column -> outputs.add(firstOf(
                        chosen, newRows.stream().map(row -> row.get(column)).toList())));
        carryForMerge(joined, chosen);
        return binding.plan(plans.project(acting, Columns.concat(outputs, carried.values())));
    }

    /** A star lists the source's columns first, and {@code merge_action()} names what was done. */
    private void carryForMerge(FromItem joined, List<Expression> chosen) {
        List<Field> sourceFirst = new ArrayList<>(joined.fields());
        Collections.rotate(sourceFirst, -table.columns().size());
        List<SqlNode> returning = tree.writeClauses().returning();
        carried.carryJoined(new FromItem(joined.plan(), joined.row(), sourceFirst, joined.ranges()), returning);
        List<Expression> names = tree.writeClauses().actions().stream()
                .<Expression>map(action -> new Literal(String.valueOf(action.kind()), DataType.VARCHAR))
                .toList();
        returning.forEach(output -> Trees.walk(output, node -> {
            if (node instanceof FunctionCall call
                    && call.name().equals("merge_action")
                    && call.arguments().isEmpty()) {
                carried.carry(call, firstOf(chosen, names));
            }
            return true;
        }));
    }

    /** An action for rows that match nothing sees only their own side. */
    private final class MergeScopes {
        private final Scope matched;
        private final Scope unmatched;
        private final Scope targetOnly;

        MergeScopes(FromItem joined) {
            List<Field> fields = joined.fields()
                    .subList(table.columns().size(), joined.fields().size());
            this.matched = new Scope(binding, joined, environment);
            this.targetOnly = new Scope(
                    binding,
                    joined.named(
                            joined.fields().subList(0, table.columns().size()),
                            joined.ranges().get(0)),
                    environment);
            this.unmatched = new Scope(
                    binding,
                    new FromItem(
                            joined.plan(),
                            joined.row(),
                            fields,
                            joined.ranges().subList(1, joined.ranges().size())),
                    environment);
        }

        ExpressionBinder binder(WriteClauses.Action action, String clause) {
            Scope scope = switch (action.match()) {
                case BOTH -> matched;
                case SOURCE_ONLY -> unmatched;
                case TARGET_ONLY -> targetOnly;
            };
            return new ExpressionBinder(binding, scope, clause);
        }
    }

    private Expression firstOf(List<Expression> conditions, List<Expression> results) {
        List<Expression> orNull = new ArrayList<>(results);
        orNull.add(new Literal(null, DataType.NULL));
        return coercions.choose(conditions, orNull, select);
    }

    private static Expression code(@Nullable RowAction action) {
        if (action == null) {
            return new Literal(null, DataType.INTEGER);
        }
        WriteExec.Action executed = switch (action) {
            case INSERT -> WriteExec.Action.INSERT;
            case UPDATE -> WriteExec.Action.UPDATE;
            case DELETE -> WriteExec.Action.DELETE;
        };
        return new Literal((long) executed.code(), DataType.INTEGER);
    }

    /** The target is leftmost in the join, and its id follows its columns. */
    private Expression rowId(Scope scope) {
        return scope.reference(table.columns().size());
    }

    private List<Expression> oldRow(Scope scope) {
        return List.copyOf(scope.from().row().subList(0, table.columns().size()));
    }
}
