package dev.asterism.executor.evaluate;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Coalesce;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Expression.Parameter;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.function.Casts;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.function.ResolvedFunction;
import dev.asterism.executor.function.Signature;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.executor.kernel.Comparer;
import dev.asterism.executor.kernel.Concealment;
import dev.asterism.executor.kernel.Loops;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns an expression into a tree of evaluators. Each largest part that reads no column is computed once, and each
 * that reads a single column is computed once for each entry when that column is a dictionary.
 */
final class ExpressionCompiler {
    /** What {@link #input} says of an expression that is the same for every row. */
    private static final int NO_COLUMN = -1;
    /** What {@link #input} says of one that reads several columns, or is volatile. */
    private static final int WHOLE_ROW = -2;

    private static final Signature NOT = new Signature("not", List.of(DataType.BOOLEAN), DataType.BOOLEAN);

    private final EvaluationContext context;
    private final IdentityHashMap<Expression, Integer> inputs = new IdentityHashMap<>(4);
    /** The input of the part being compiled, so that parts within it are not wrapped again. */
    private int enclosingInput = WHOLE_ROW;

    ExpressionCompiler(EvaluationContext context) {
        this.context = context;
    }

    Evaluator evaluator(Expression expression) {
        if (expression instanceof Column column) {
            return batch -> batch.column(column.channel());
        }
        if (expression instanceof Literal literal) {
            return constant(literal.type(), literal.value());
        }
        if (expression instanceof Parameter parameter) {
            return constant(parameter.type(), context.parameters().get(parameter.index()));
        }
        if (expression instanceof Cast cast && Casts.isIdentity(cast.operand().type(), cast.type())) {
            return evaluator(cast.operand());
        }
        int input = input(expression);
        int outer = enclosingInput;
        enclosingInput = input;
        Evaluator evaluator = compile(expression);
        enclosingInput = outer;
        if (input == outer) {
            return evaluator;
        }
        return input == NO_COLUMN
                ? new ConstantEvaluator(evaluator, expression.type().layout())
                : new DictionaryEvaluator(input, evaluator, readsCalendar(expression));
    }

    /** Selects the rows in which a condition has the wanted value, and so is not NULL. */
    Selector selector(Expression condition, boolean wanted) {
        int input = input(condition);
        if (input == NO_COLUMN) {
            return new TruthSelector(evaluator(condition), wanted);
        }
        int outer = enclosingInput;
        enclosingInput = input;
        Selector selector = compileSelector(condition, wanted);
        enclosingInput = outer;
        return input == outer ? selector : new DictionarySelector(input, selector, readsCalendar(condition));
    }

    private Evaluator compile(Expression expression) {
        if (expression instanceof Call call) {
            Expression list = Memberships.asList(call, context);
            return list instanceof Call ? call(call) : evaluator(list);
        }
        if (expression instanceof Cast cast) {
            return cast(
                    evaluator(cast.operand()),
                    cast.operand().type(),
                    cast.type(),
                    cast.assignment(),
                    Concealment.forOperation(cast, cast.concealedIn()));
        }
        if (expression instanceof Comparison comparison) {
            return comparison(comparison, comparison.relation());
        }
        if (expression instanceof In in) {
            return in(in);
        }
        if (expression instanceof Case choice) {
            return choice(choice);
        }
        List<Evaluator> operands = new ArrayList<>();
        for (Expression operand : expression.operands()) {
            operands.add(evaluator(expression instanceof IsNull ? operand : conform(operand, expression.type())));
        }
        if (expression instanceof Coalesce) {
            return new CoalesceEvaluator(operands, expression.type().layout());
        }
        if (expression instanceof IsNull) {
            return new IsNullEvaluator(operands.get(0));
        }
        return expression instanceof Not
                ? new KernelEvaluator(Loops::not, operands, NOT, true, UnaryOperator.identity(), context)
                : new LogicEvaluator(operands, expression instanceof Or);
    }

    private Selector compileSelector(Expression condition, boolean wanted) {
        if (condition instanceof Not not) {
            return selector(not.operand(), !wanted);
        }
        if (condition instanceof IsNull test) {
            return new NullSelector(evaluator(test.operand()), wanted);
        }
        if (condition instanceof And || condition instanceof Or) {
            List<Selector> operands = new ArrayList<>();
            for (Expression operand : joinedByColumn(condition)) {
                operands.add(selector(operand, wanted));
            }
            return (condition instanceof And) == wanted ? new AllSelector(operands) : new AnySelector(operands);
        }
        if (condition instanceof Comparison comparison && comparison.relation() != Relation.NOT_DISTINCT) {
            Relation relation = wanted ? comparison.relation() : opposite(comparison.relation());
            return ApproximateSelector.of(comparison, relation, comparison(comparison, relation), this);
        }
        return new TruthSelector(evaluator(condition), wanted);
    }

    /** The operands of an AND or an OR. Neighbors that read the same column become one, so its codes are read once. */
    private List<Expression> joinedByColumn(Expression logic) {
        List<Expression> operands = logic.operands();
        if (input(logic) != WHOLE_ROW) {
            return operands;
        }
        List<Expression> joined = new ArrayList<>();
        int from = 0;
        while (from < operands.size()) {
            int input = input(operands.get(from));
            int to = from + 1;
            while (input >= 0 && to < operands.size() && input(operands.get(to)) == input) {
                to++;
            }
            joined.add(to == from + 1 ? operands.get(from) : logic.withOperands(operands.subList(from, to)));
            from = to;
        }
        return joined;
    }

    private Evaluator call(Call call) {
        ResolvedFunction function = FunctionCatalog.resolve(call);
        Signature signature = function.signature();
        List<Evaluator> operands = new ArrayList<>();
        for (Expression operand : call.operands()) {
            operands.add(evaluator(conform(operand, signature.parameters().get(operands.size()), call.concealedIn())));
        }
        UnaryOperator<RuntimeException> told = Concealment.forOperation(call, call.concealedIn());
        Evaluator result =
                new KernelEvaluator(function.kernel(context), operands, signature, function.isStrict(), told, context);
        // The two differ when planning made a literal of an argument that decides the result's scale.
        return Casts.isIdentity(signature.result(), call.type())
                ? result
                : cast(result, signature.result(), call.type(), false, told);
    }

    private Evaluator cast(
            Evaluator operand, DataType from, DataType to, boolean assignment, UnaryOperator<RuntimeException> told) {
        Signature signature = new Signature(KernelEvaluator.CAST, List.of(from), to);
        return new KernelEvaluator(
                Casts.kernel(from, to, assignment, context), List.of(operand), signature, true, told, context);
    }

    private ComparisonEvaluator comparison(Comparison comparison, Relation relation) {
        Expression left = comparable(comparison.left(), comparison.right().type());
        Expression right = comparable(comparison.right(), left.type());
        return new ComparisonEvaluator(
                relation, new Comparer(left.type(), right.type()), evaluator(left), evaluator(right));
    }

    private Evaluator in(In in) {
        DataType type = in.value().type();
        if (in.candidates().stream()
                .allMatch(candidate -> input(candidate) == NO_COLUMN && fitsSet(candidate.type(), type))) {
            return new InEvaluator(evaluator(in.value()), type, in.candidates(), candidate -> {
                Vector value = evaluator(candidate).evaluate(Batch.of(1));
                return Values.read(candidate.type(), value.flatten(), 0);
            });
        }
        return compile(new Or(in.candidates().stream()
                .<Expression>map(candidate -> new Comparison(Relation.EQUAL, in.value(), candidate))
                .toList()));
    }

    private Evaluator choice(Case choice) {
        List<Selector> conditions = new ArrayList<>();
        List<Expression> results = new ArrayList<>();
        List<Expression> operands = choice.operands();
        for (int i = 0; i < operands.size(); i++) {
            if (i % 2 == 0 && i < operands.size() - 1) {
                conditions.add(selector(operands.get(i), true));
            } else {
                results.add(conform(operands.get(i), choice.type()));
            }
        }
        if (results.size() == 2
                && choice.type().layout() != Layout.BYTES
                && results.get(1) instanceof Literal otherwise) {
            return new SingleCaseEvaluator(
                    conditions.get(0), evaluator(results.get(0)), Values.single(otherwise.type(), otherwise.value()));
        }
        if (results.stream().allMatch(Literal.class::isInstance)) {
            VectorBuilder values = new VectorBuilder(choice.type().layout(), results.size());
            results.forEach(result -> Values.append(result.type(), ((Literal) result).value(), values));
            return new LiteralCaseEvaluator(conditions, values.build());
        }
        return new CaseEvaluator(
                conditions,
                results.stream().map(this::evaluator).toList(),
                choice.type().layout());
    }

    /** The one channel that decides an expression's value, or {@link #NO_COLUMN} or {@link #WHOLE_ROW}. */
    private int input(Expression expression) {
        if (expression instanceof Expression.Leaf) {
            return expression instanceof Column column ? column.channel() : NO_COLUMN;
        }
        Integer known = inputs.get(expression);
        if (known != null) {
            return known;
        }
        int input =
                expression instanceof Call call && FunctionCatalog.isVolatile(call.function()) ? WHOLE_ROW : NO_COLUMN;
        for (Expression operand : expression.operands()) {
            int other = input(operand);
            if (other != NO_COLUMN && other != input) {
                input = input == NO_COLUMN ? other : WHOLE_ROW;
            }
        }
        inputs.put(expression, input);
        return input;
    }

    /** Whether a part that reads one column applies a function to it, and it is a date. */
    private static boolean readsCalendar(Expression part) {
        return part.operands().stream()
                .anyMatch(operand -> (part instanceof Call && isDateColumn(operand)) || readsCalendar(operand));
    }

    private static boolean isDateColumn(Expression operand) {
        return operand instanceof Cast cast
                ? isDateColumn(cast.operand())
                : operand instanceof Column && operand.type().kind() == TypeKind.DATE;
    }

    private static Evaluator constant(DataType type, @Nullable Object value) {
        FlatVector single = Values.single(type, value);
        return batch -> new ConstantVector(single, batch.rowCount());
    }

    /** An expression that is held as the type's values are. */
    private static Expression conform(Expression expression, DataType type) {
        return conform(expression, type, null);
    }

    private static Expression conform(Expression expression, DataType type, @Nullable String concealedIn) {
        if (Casts.isIdentity(expression.type(), type)) {
            return expression;
        }
        return expression instanceof Literal literal && literal.value() == null
                ? new Literal(null, type)
                : new Cast(expression, type, false, concealedIn);
    }

    /** An operand in a type that a {@link Comparer} can compare with the other's. */
    private static Expression comparable(Expression operand, DataType other) {
        if (areComparable(operand.type(), other)) {
            return operand;
        }
        DataType common = TypeRules.commonType(operand.type(), other);
        if (common == null) {
            throw new AsterismException(
                    SqlState.UNDEFINED_FUNCTION, "cannot compare %s with %s".formatted(operand.type(), other));
        }
        return new Cast(operand, common, false);
    }

    private static boolean fitsSet(DataType candidate, DataType value) {
        return candidate.kind() == TypeKind.NULL
                || (candidate.kind().isExactAtAnyScale() && value.kind().isExactAtAnyScale())
                || areComparable(candidate, value);
    }

    private static boolean areComparable(DataType left, DataType right) {
        TypeKind first = left.kind();
        TypeKind second = right.kind();
        return first == second
                || (first.isExact() && second.isExact())
                || (first.isFloating() && second.isFloating())
                || (first.isText() && second.isText());
    }

    private static Relation opposite(Relation relation) {
        return switch (relation) {
            case EQUAL -> Relation.NOT_EQUAL;
            case NOT_EQUAL -> Relation.EQUAL;
            case LESS -> Relation.GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> Relation.GREATER;
            case GREATER -> Relation.LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> Relation.LESS;
            case NOT_DISTINCT -> throw new IllegalArgumentException("no relation is the opposite of " + relation);
        };
    }
}
