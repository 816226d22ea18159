package dev.asterism.executor.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares evaluators with a {@link Reference} on random columns of every form. */
class EvaluatorsTest {
    private static final List<DataType> EXACT = List.of(
            DataType.TINYINT,
            DataType.SMALLINT,
            DataType.INTEGER,
            DataType.BIGINT,
            DataType.decimal(3, 3),
            DataType.decimal(9, 2),
            DataType.decimal(18, 0),
            DataType.decimal(18, 9),
            DataType.decimal(19, 2),
            DataType.decimal(30, 20),
            DataType.decimal(38, 0),
            DataType.decimal(38, 16),
            DataType.decimal(38, 38));

    private final Samples samples = new Samples(20_240_229);

    @Test
    void exactArithmeticIsRightOrFails() {
        for (DataType left : EXACT) {
            for (DataType right : EXACT) {
                for (String operator : List.of("+", "-", "*", "/", "%")) {
                    check(call(operator, new Column(0, left), new Column(1, right)), left, right);
                }
            }
        }
    }

    @Test
    void castsAndRoundingAreRightOrFail() {
        for (DataType type : EXACT) {
            Column value = new Column(0, type);
            EXACT.forEach(target -> check(new Cast(value, target, false), type));
            check(new Cast(value, DataType.DOUBLE, false), type);
            check(new Cast(new Column(0, DataType.DOUBLE), type, false), DataType.DOUBLE);
            List.of("negate", "abs", "round", "trunc", "floor", "ceil").forEach(name -> check(call(name, value), type));
            for (long digits : new long[] {-2, 0, 1, 17}) {
                check(call("round", value, new Literal(digits, DataType.INTEGER)), type);
                check(call("trunc", value, new Literal(digits, DataType.INTEGER)), type);
            }
        }
    }

    @Test
    void comparisonsAndListsFollowTheOrderOfEachType() {
        EXACT.forEach(left ->
                EXACT.forEach(right -> checkComparisons(left, right, samples.pick(List.of(Relation.values())))));
        for (DataType type : List.of(
                DataType.BIGINT, DataType.decimal(38, 0), DataType.DOUBLE, DataType.VARCHAR, DataType.INTERVAL)) {
            Arrays.stream(Relation.values()).forEach(relation -> checkComparisons(type, type, relation));
        }
    }

    @Test
    void textKernelsCountCodePoints() {
        Column text = new Column(0, DataType.VARCHAR);
        for (int round = 0; round < 10; round++) {
            List.of("length", "upper", "lower").forEach(name -> check(call(name, text), DataType.VARCHAR));
            for (String name : List.of("||", "strpos", "like", "ilike", "ltrim", "rtrim")) {
                check(call(name, text, new Column(1, DataType.VARCHAR)), DataType.VARCHAR, DataType.VARCHAR);
            }
            for (String name : List.of("substring", "left", "right")) {
                check(call(name, text, new Column(1, DataType.INTEGER)), DataType.VARCHAR, DataType.INTEGER);
            }
        }
    }

    @Test
    void nestedConditionsEvaluateOnlyWhatEachRowNeeds() {
        for (int round = 0; round < 300; round++) {
            check(round % 2 == 0 ? condition(3) : integer(3), DataType.INTEGER, DataType.INTEGER);
        }
    }

    @Test
    void aDictionaryIsComputedOnceAndKeepsItsCodes() {
        FlatVector entries = Samples.flat(DataType.VARCHAR, List.of("a", "b"));
        Evaluator upper = Evaluators.evaluator(call("upper", new Column(0, DataType.VARCHAR)), Samples.CONTEXT);
        Vector first = upper.evaluate(Batch.of(3, new DictionaryVector(entries, new int[] {1, 0, 1}, 3, null)));
        Vector second = upper.evaluate(Batch.of(1, new DictionaryVector(entries, new int[] {0}, 1, null)));
        assertThat(Samples.boxed(first, DataType.VARCHAR)).containsExactly("B", "A", "B");
        assertThat(((DictionaryVector) second).dictionary()).isSameAs(((DictionaryVector) first).dictionary());
    }

    @Test
    void anEntryFailsOnlyTheRowsThatUseIt() {
        FlatVector entries = Samples.flat(DataType.VARCHAR, List.of("7", "n/a"));
        Evaluator cast = Evaluators.evaluator(
                new Cast(new Column(0, DataType.VARCHAR), DataType.INTEGER, false), Samples.CONTEXT);
        Vector good = cast.evaluate(Batch.of(2, new DictionaryVector(entries, new int[] {0, 1}, 2, new long[] {0b10})));
        assertThat(Samples.boxed(good, DataType.INTEGER)).containsExactly(7L, null);
        assertThatThrownBy(() -> cast.evaluate(Batch.of(1, new DictionaryVector(entries, new int[] {1}, 1, null))))
                .hasMessage("\"n/a\" is not a valid INTEGER");
    }

    @Test
    void anOverflowNamesTheValuesOfItsRow() {
        Batch batch = Batch.of(3, Samples.flat(DataType.INTEGER, List.of(1L, 2_000_000_000L, 3L)));
        Column value = new Column(0, DataType.INTEGER);
        Evaluator doubled = Evaluators.evaluator(call("*", value, new Literal(2L, DataType.INTEGER)), Samples.CONTEXT);
        Evaluator narrowed = Evaluators.evaluator(new Cast(value, DataType.decimal(5, 2), true), Samples.CONTEXT);
        assertThatThrownBy(() -> doubled.evaluate(batch)).hasMessage("2000000000 * 2 is out of range for INTEGER");
        assertThatThrownBy(() -> narrowed.evaluate(batch)).hasMessage("2000000000 is out of range for DECIMAL(5,2)");
    }

    @Test
    void aVolatileFunctionRunsForEachRowOfADictionary() {
        Vector same = new DictionaryVector(Samples.flat(DataType.DOUBLE, List.of(1.0)), new int[50], 50, null);
        Expression sum = call("+", new Column(0, DataType.DOUBLE), call("random"));
        Vector sums = Evaluators.evaluator(sum, Samples.CONTEXT).evaluate(Batch.of(50, same));
        assertThat(Samples.boxed(sums, DataType.DOUBLE)).doesNotHaveDuplicates();
    }

    private void checkComparisons(DataType left, DataType right, Relation relation) {
        Expression comparison = new Comparison(relation, new Column(0, left), new Column(1, right));
        check(samples.random().nextBoolean() ? comparison : new Not(comparison), left, right);
        List<Expression> candidates = Stream.<Expression>generate(() -> new Literal(
                        samples.random().nextInt(40) == 0
                                ? null
                                : samples.value(right, samples.random().nextBoolean()),
                        right))
                .limit(1 + samples.random().nextInt(30))
                .toList();
        check(new In(new Column(0, left), candidates), left);
    }

    private Expression integer(int depth) {
        return switch (samples.random().nextInt(depth == 0 ? 2 : 6)) {
            case 0 -> new Column(samples.random().nextInt(2), DataType.INTEGER);
            case 1 -> new Literal(samples.pick(Arrays.asList(0L, 1L, -3L, null)), DataType.INTEGER);
            case 2, 3 -> call(samples.pick(List.of("/", "+")), integer(depth - 1), integer(depth - 1));
            case 4 -> new Coalesce(List.of(integer(depth - 1), integer(depth - 1), integer(0)), DataType.INTEGER);
            default ->
                new Case(
                        List.of(condition(depth - 1), integer(depth - 1), condition(0), integer(0), integer(depth - 1)),
                        DataType.INTEGER);
        };
    }

    private Expression condition(int depth) {
        return switch (samples.random().nextInt(depth == 0 ? 2 : 5)) {
            case 0 -> new Comparison(samples.pick(List.of(Relation.values())), integer(depth), integer(0));
            case 1 -> new IsNull(integer(depth));
            case 2 -> new Not(condition(depth - 1));
            case 3 -> new And(List.of(condition(depth - 1), condition(depth - 1), condition(0)));
            default -> new Or(List.of(condition(depth - 1), condition(depth - 1), condition(0)));
        };
    }

    private static Expression call(String name, Expression... operands) {
        List<Object> literals = Arrays.stream(operands)
                .map(operand -> operand instanceof Literal literal ? literal.value() : null)
                .toList();
        return new Call(
                name,
                List.of(operands),
                FunctionCatalog.resolve(name, Expressions.types(List.of(operands)), literals)
                        .result());
    }

    private void check(Expression expression, DataType... types) {
        Evaluator evaluator = Evaluators.evaluator(expression, Samples.CONTEXT);
        for (int round = 0; round < 6; round++) {
            int size = samples.size();
            List<Vector> columns = Arrays.stream(types)
                    .map(type -> samples.column(type, size, samples.random().nextBoolean()))
                    .toList();
            checkBatch(expression, evaluator, Batch.of(size, columns), types);
        }
    }

    /** The rows that succeed are evaluated together, and some that fail each alone. */
    private static void checkBatch(Expression expression, Evaluator evaluator, Batch batch, DataType[] types) {
        List<List<Object>> columns = IntStream.range(0, types.length)
                .mapToObj(i -> Samples.boxed(batch.column(i), types[i]))
                .toList();
        List<Object> expected = new ArrayList<>();
        int[] good = new int[batch.rowCount()];
        for (int row = 0; row < batch.rowCount(); row++) {
            int index = row;
            List<Object> values =
                    columns.stream().map(column -> column.get(index)).toList();
            try {
                Object value = Reference.evaluate(expression, values);
                good[expected.size()] = row;
                expected.add(value);
            } catch (Reference.Failure failure) {
                if (row - expected.size() < 3) {
                    assertThat(Evaluators.canFail(expression))
                            .as("%s can fail", expression)
                            .isTrue();
                    assertThatThrownBy(() -> evaluator.evaluate(batch.slice(index, 1)), "%s of %s", expression, values)
                            .isInstanceOfSatisfying(
                                    AsterismException.class,
                                    error -> assertThat(error.state()).isEqualTo(failure.state));
                }
            }
        }
        Batch passing = batch.select(good, expected.size());
        assertThat(Samples.boxed(evaluator.evaluate(passing), expression.type()))
                .as("%s of %s", expression, columns)
                .isEqualTo(expected);
        if (expression.type().equals(DataType.BOOLEAN)) {
            int[] rows = new int[expected.size()];
            int count = Evaluators.selector(expression, Samples.CONTEXT).select(passing, rows);
            assertThat(Arrays.copyOf(rows, count))
                    .as("rows where %s", expression)
                    .isEqualTo(IntStream.range(0, rows.length)
                            .filter(row -> Boolean.TRUE.equals(expected.get(row)))
                            .toArray());
        }
    }
}
