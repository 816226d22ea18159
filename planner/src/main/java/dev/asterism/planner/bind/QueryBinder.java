package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.syntax.ClaimingQuery;
import dev.asterism.planner.syntax.Operators;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.type.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWith;

/** Binds a query of any form, and itself the set operations and {@code VALUES}. */
final class QueryBinder {
    private final Binding binding;
    private final Environment environment;

    QueryBinder(Binding binding, Environment environment) {
        this.binding = binding;
        this.environment = environment;
    }

    BoundQuery bind(SqlNode node) {
        if (node instanceof ClaimingQuery claiming) {
            return binding.stages().claiming(claiming, () -> bind(claiming.query, OrderClause.of(claiming)));
        }
        return node instanceof SqlOrderBy ordered
                ? bind(ordered.query, OrderClause.of(ordered))
                : bind(node, OrderClause.NONE);
    }

    private BoundQuery bind(SqlNode node, OrderClause ordering) {
        if (node instanceof SqlSelect select) {
            return new SelectBinder(binding, select, ordering, environment)
                    .bind(new FromBinder(binding, environment).bindFor(select));
        }
        if (node instanceof SqlWith with) {
            binding.noteWithQueries(with.withList.size());
            return new QueryBinder(binding, new WithBinder(binding, with).bind(environment)).bind(with.body, ordering);
        }
        return switch (node.getKind()) {
            case UNION, INTERSECT, EXCEPT -> ordered(setOperation((SqlCall) node), ordering, node);
            case VALUES -> ordered(values((SqlCall) node), ordering, node);
            case ORDER_BY -> ordered(binding.query(node, environment), ordering, node);
            case EXPLICIT_TABLE ->
                selectAll(new FromBinder(binding, environment).bind(((SqlCall) node).operand(0)), ordering, node);
            default -> throw Problems.syntax("syntax error: a query must stand here", node);
        };
    }

    private BoundQuery ordered(BoundQuery query, OrderClause ordering, SqlNode where) {
        return ordering.equals(OrderClause.NONE)
                ? query
                : selectAll(FromItem.of(query, null, binding), ordering, where);
    }

    private BoundQuery selectAll(FromItem from, OrderClause ordering, SqlNode where) {
        SqlSelect select = Trees.selectAll(null, null, where.getParserPosition());
        return new SelectBinder(binding, select, ordering, environment).bind(from);
    }

    private BoundQuery setOperation(SqlCall call) {
        SqlSetOperator operator = (SqlSetOperator) call.getOperator();
        // A long chain of one operator leans left, and becomes one operation without recursion.
        Deque<SqlNode> operands = new ArrayDeque<>();
        SqlNode rest = call;
        while (rest instanceof SqlCall chain && chain.getOperator().equals(operator)) {
            operands.addFirst(chain.operand(1));
            rest = chain.operand(0);
        }
        operands.addFirst(rest);
        List<BoundQuery> queries = new ArrayList<>();
        for (SqlNode operand : operands) {
            queries.add(binding.query(operand, environment));
        }
        if (Operators.matchesByName(operator)) {
            Collections.copy(queries, ColumnsByName.align(queries, call));
        }
        List<DataType> types = commonTypes(queries, operator.getName(), call);
        for (BoundQuery query : queries) {
            for (int i = 0; i < types.size(); i++) {
                if (query.columns().get(i).untyped()) {
                    binding.zonedLiterals().noteConversion(query.rows().fields().get(i), types.get(i));
                }
            }
        }
        List<Projection> inputs = queries.stream()
                .map(query -> Coercions.convert(query, types).rows())
                .toList();
        List<BoundQuery.Column> columns = new ArrayList<>();
        for (BoundQuery.Column first : queries.get(0).columns()) {
            Predicate<BoundQuery> nullable =
                    query -> query.columns().get(columns.size()).nullable();
            int place = columns.size();
            boolean computed = queries.stream()
                    .anyMatch(query -> query.columns().get(place).computed()
                            || !query.rows().fields().get(place).type().equals(types.get(place)));
            columns.add(new BoundQuery.Column(
                    first.name(),
                    null,
                    false,
                    call.getKind() == SqlKind.UNION ? queries.stream().anyMatch(nullable) : first.nullable(),
                    computed));
        }
        Projection rows = combine(call.getKind(), inputs, operator.isAll());
        return new BoundQuery(operator.isAll() ? rows : binding.plans().distinct(rows), columns);
    }

    private Projection combine(SqlKind operation, List<Projection> inputs, boolean all) {
        if (operation == SqlKind.UNION) {
            return binding.plans().union(inputs);
        }
        Projection rows = inputs.get(0);
        for (Projection other : inputs.subList(1, inputs.size())) {
            if (operation == SqlKind.EXCEPT) {
                binding.refuseWorkTable(other.plan(), "on the right of EXCEPT");
            }
            rows = binding.plans().match(operation == SqlKind.EXCEPT ? JoinKind.ANTI : JoinKind.SEMI, rows, other, all);
        }
        return operation == SqlKind.EXCEPT ? binding.plans().barrier(rows) : rows;
    }

    static List<DataType> commonTypes(List<BoundQuery> queries, String operation, SqlNode where) {
        int width = queries.get(0).columns().size();
        List<DataType> types = new ArrayList<>(Collections.nCopies(width, DataType.NULL));
        BitSet hasUntyped = new BitSet();
        for (BoundQuery query : queries) {
            if (query.columns().size() != width) {
                throw Problems.syntax("each query of " + operation + " must have the same number of columns", where);
            }
            List<DataType> own = query.types();
            for (int i = 0; i < width; i++) {
                if (query.columns().get(i).untyped()) {
                    hasUntyped.set(i);
                } else {
                    types.set(i, Coercions.commonType(types.get(i), own.get(i), operation, where));
                }
            }
        }
        hasUntyped.stream().forEach(i -> types.set(i, Coercions.typeBeside(types.get(i))));
        return types;
    }

    private BoundQuery values(SqlCall call) {
        ExpressionBinder binder = new ExpressionBinder(binding, Scope.empty(binding, environment), "VALUES");
        List<List<Expression>> rows =
                rowsOf(call).stream().map(binder::operands).toList();
        List<BoundQuery.Column> columns = new ArrayList<>();
        for (int i = 0; i < rows.get(0).size(); i++) {
            int column = i;
            List<Expression> unified = binding.coercions()
                    .unify(rows.stream().map(row -> row.get(column)).toList(), "VALUES", call);
            for (int row = 0; row < rows.size(); row++) {
                rows.get(row).set(column, unified.get(row));
            }
            columns.add(BoundQuery.Column.named(
                    "column" + (column + 1), unified.stream().anyMatch(binding.references()::isNullable)));
        }
        return new BoundQuery(binding.plans().rows(rows), columns);
    }

    static List<List<SqlNode>> rowsOf(SqlCall values) {
        List<List<SqlNode>> rows = new ArrayList<>();
        for (SqlNode row : values.getOperandList()) {
            rows.add(Trees.fields(row));
            if (Trees.fields(row).size() != rows.get(0).size()) {
                throw Problems.syntax("the rows of VALUES must all have the same length", row);
            }
        }
        return rows;
    }
}
