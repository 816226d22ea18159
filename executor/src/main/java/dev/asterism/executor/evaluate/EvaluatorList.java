package dev.asterism.executor.evaluate;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Evaluates several expressions on each batch. One that is part of a later one is computed once. For one thread. */
public final class EvaluatorList {
    /** Finding shared parts takes the square of this. */
    private static final int MAX_SHARING = 64;

    private final List<Evaluator> evaluators = new ArrayList<>();
    private final List<Expression> expressions;
    private final boolean shares;

    public EvaluatorList(List<Expression> expressions, EvaluationContext context) {
        this.expressions = expressions;
        shares = expressions.size() <= MAX_SHARING
                && IntStream.range(0, expressions.size()).anyMatch(i -> repeatsEarlier(expressions.get(i), i));
        for (Expression expression : expressions) {
            evaluators.add(Evaluators.evaluator(shares ? reusing(expression, evaluators.size()) : expression, context));
        }
    }

    public Vector[] evaluate(Batch batch) {
        Vector[] results = new Vector[evaluators.size()];
        Batch input = batch;
        if (shares) {
            ColumnSource[] earlier = new ColumnSource[results.length];
            Arrays.setAll(earlier, i -> new EarlierResult(results, i));
            input = Batch.of(batch.rowCount(), earlier).beside(batch);
        }
        for (int i = 0; i < results.length; i++) {
            results[i] = evaluators.get(i).evaluate(input);
        }
        return results;
    }

    /** The position of an equal expression before the given one, if it is worth reusing; else -1. */
    private int earlier(Expression part, int before) {
        int position =
                part instanceof Expression.Call ? expressions.subList(0, before).indexOf(part) : -1;
        return position < 0
                        || Evaluators.isVolatile(part)
                        || Expressions.channels(part).isEmpty()
                ? -1
                : position;
    }

    private boolean repeatsEarlier(Expression part, int before) {
        return earlier(part, before) >= 0
                || part.operands().stream().anyMatch(operand -> repeatsEarlier(operand, before));
    }

    /** The expression over a batch in which the results come before the input's columns. */
    private Expression reusing(Expression part, int before) {
        int position = earlier(part, before);
        if (position >= 0) {
            return new Column(position, part.type());
        }
        if (part instanceof Column column) {
            return new Column(expressions.size() + column.channel(), column.type());
        }
        return part.withOperands(part.operands().stream()
                .map(operand -> reusing(operand, before))
                .toList());
    }

    private static final class EarlierResult implements ColumnSource {
        private final Vector[] results;
        private final int position;

        EarlierResult(Vector[] results, int position) {
            this.results = results;
            this.position = position;
        }

        @Override
        public Vector load() {
            return results[position];
        }

        @Override
        public Vector gather(int[] rows, int count) {
            return results[position].gather(rows, count);
        }
    }
}
