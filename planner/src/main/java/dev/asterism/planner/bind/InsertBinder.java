package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.StatementPlan;
import dev.asterism.planner.statement.RowAction;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.QueryTree;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.planner.syntax.WriteClauses;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.type.TypeReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWith;
import org.jspecify.annotations.Nullable;

/** Binds the rows of an {@code INSERT}: every column of the table, in order and in its type. */
public final class InsertBinder {
    private final TableDefinition table;
    private final QueryTree source;
    private final Binding binding;

    /** For each value of a row, the position of its column. */
    private final List<Integer> targets = new ArrayList<>();

    private final CarriedValues carried;
    private final boolean columnsNamed;
    private final boolean overridesIdentity;

    public InsertBinder(Binding binding, TableDefinition table, Statement.Insert insert) {
        this.table = table;
        this.source = (QueryTree) insert.source();
        this.binding = binding;
        this.carried = new CarriedValues(binding, 2 * table.columns().size());
        this.columnsNamed = !insert.columns().isEmpty();
        this.overridesIdentity = source.writeClauses().actions().get(0).overridesIdentity();
        if (columnsNamed) {
            insert.columns().forEach(this::addTarget);
        } else {
            IntStream.range(0, table.columns().size()).forEach(targets::add);
        }
    }

    private void addTarget(String name) {
        int position = table.position(table.findColumn(name)
                .orElseThrow(() -> NewRows.missing(table, name))
                .id());
        if (targets.contains(position)) {
            throw new AsterismException(SqlState.DUPLICATE_COLUMN, "column \"" + name + "\" is given twice");
        }
        targets.add(position);
    }

    /** Whether the rows are {@code VALUES} with no subquery, which need no tree and no optimizer. */
    public boolean hasPlainValues() {
        return !binding.stages().isBindingChange()
                && ConflictSubqueries.in(source.writeClauses().conflict()).isEmpty()
                && source.root().getKind() == SqlKind.VALUES
                && ((SqlCall) source.root())
                        .getOperandList().stream()
                                .noneMatch(row -> Trees.contains(
                                        row,
                                        node -> Trees.isQuery(node)
                                                || (node instanceof FunctionCall call
                                                        && !binding.functions()
                                                                .named(call)
                                                                .isEmpty())));
    }

    /** The rows of plain {@code VALUES}. Literals and parameters become expressions directly. */
    public List<List<Expression>> plainValues() {
        Map<ColumnDefinition, Expression> defaults = new HashMap<>();
        return valueRows((cell, column) -> {
            if (cell == null) {
                return defaults.computeIfAbsent(column, binding::defaultOf);
            }
            Expression direct = direct(cell, column);
            return direct != null ? direct : binding.plans().finish(assigned(cell, column));
        });
    }

    /** The rows of any source. */
    public StatementPlan rows() {
        Environment outside = binding.stages().surroundings();
        Environment environment =
                source.root() instanceof SqlWith with ? new WithBinder(binding, with).bind(outside) : outside;
        Projection rows = proposed(source.root() instanceof SqlWith with ? with.body : source.root(), environment);
        WriteClauses.Conflict conflict = source.writeClauses().conflict();
        return binding.plan(
                conflict == null || ConflictSubqueries.in(conflict).isEmpty()
                        ? rows
                        : new ConflictSubqueries(binding, table, source.writeClauses(), conflict)
                                .extend(rows, environment, carried));
    }

    /** What the {@link #rows} have after the table's columns. */
    public CarriedValues carried() {
        return carried;
    }

    private Projection proposed(SqlNode body, Environment environment) {
        if (source.root().getKind() == SqlKind.VALUES) {
            return binding.plans()
                    .rows(valueRows(
                            (cell, column) -> cell == null ? binding.defaultOf(column) : assigned(cell, column)));
        }
        BoundQuery query = binding.query(body, environment);
        checkWidth(query.columns().size(), source.root());
        List<Column> fields = FromItem.of(query, null, binding).row();
        List<Expression> row = new ArrayList<>();
        for (ColumnDefinition column : table.columns()) {
            int given = targets.indexOf(row.size());
            if (given < 0 || given >= fields.size()) {
                row.add(binding.defaultOf(column));
            } else {
                NewRows.checkWritable(column, overridesIdentity, source.root());
                Expression field = fields.get(given);
                boolean untyped = query.columns().get(given).untyped();
                row.add(binding.coercions()
                        .assign(untyped ? binding.coercions().untyped(field, null) : field, column, source.root()));
            }
        }
        return binding.plans().project(query.rows().plan(), row);
    }

    /** Makes each column's value from its cell, which is null where the default applies. */
    private List<List<Expression>> valueRows(BiFunction<@Nullable SqlNode, ColumnDefinition, Expression> value) {
        List<List<SqlNode>> written = QueryBinder.rowsOf((SqlCall) source.root());
        checkWidth(written.get(0).size(), source.root());
        int[] given =
                IntStream.range(0, table.columns().size()).map(targets::indexOf).toArray();
        List<List<Expression>> rows = new ArrayList<>(written.size());
        for (List<SqlNode> cells : written) {
            List<Expression> row = new ArrayList<>(given.length);
            for (int i = 0; i < given.length; i++) {
                SqlNode cell = given[i] < 0 || given[i] >= cells.size() ? null : cells.get(given[i]);
                ColumnDefinition column = table.columns().get(i);
                if (cell == null || cell.getKind() == SqlKind.DEFAULT) {
                    row.add(value.apply(null, column));
                } else {
                    NewRows.checkWritable(column, overridesIdentity, cell);
                    row.add(value.apply(cell, column));
                }
            }
            rows.add(row);
        }
        return rows;
    }

    private void checkWidth(int width, SqlNode where) {
        if (width > targets.size() || (columnsNamed && width < targets.size())) {
            throw Problems.syntax("INSERT has %d values for %d columns".formatted(width, targets.size()), where);
        }
        binding.namespace()
                .access()
                .write(
                        RowAction.INSERT,
                        targets.stream()
                                .limit(width)
                                .map(position -> table.columns().get(position).id())
                                .toList());
    }

    /** A literal, a literal that names a built-in type, or a parameter; null for anything else. */
    private @Nullable Expression direct(SqlNode cell, ColumnDefinition column) {
        Expression value;
        if (cell instanceof SqlLiteral literal) {
            TypedValue typed = Trees.valueOf(literal);
            value = new Expression.Literal(typed.value(), typed.value() == null ? column.type() : typed.type());
        } else if (cell instanceof SqlDynamicParam parameter) {
            Parameters parameters = binding.parameters();
            DataType given = parameters.given(parameter.getIndex());
            DataType type = given.kind() == TypeKind.NULL ? column.type() : given;
            parameters.infer(parameter.getIndex(), type);
            value = new Expression.Parameter(parameter.getIndex(), type);
        } else if (cell instanceof TypeCast cast
                && cast.operand() instanceof SqlCharStringLiteral text
                && !(ArrayType.elementOf(cast.type()) instanceof TypeReference)) {
            value = new Expression.Cast(
                    new Expression.Literal(Trees.valueOf(text).value(), DataType.VARCHAR), cast.type(), false);
        } else {
            return null;
        }
        boolean untyped = value instanceof Expression.Leaf && value.type().kind() == TypeKind.VARCHAR;
        Coercions.checkAssignable(value.type(), untyped, column, cell);
        return value.type().equals(column.type()) ? value : new Expression.Cast(value, column.type(), true);
    }

    private Expression assigned(SqlNode cell, ColumnDefinition column) {
        Expression value = new ExpressionBinder(
                        binding, Scope.empty(binding, binding.stages().surroundings()), "VALUES")
                .bind(cell);
        return binding.coercions().assign(value, column, cell);
    }
}
