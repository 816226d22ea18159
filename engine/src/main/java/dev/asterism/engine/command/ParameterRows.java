package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.WritePlan;
import dev.asterism.engine.setting.Setting;
import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.ValuesExec;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a batch of {@code INSERT ... VALUES (...)} inserts. Neighbouring rows whose parameters have the same
 * types become columns, over which the expressions of the one planned row are evaluated.
 */
final class ParameterRows implements BatchReader {
    /** The planned row for one set of parameter types, reading parameters as channels. */
    private record RowMaker(List<DataType> parameterTypes, List<Evaluator> columns) {}

    private record Stretch(List<List<TypedValue>> rows, RowMaker maker) {}

    private final Iterator<Stretch> stretches;

    private ParameterRows(List<Stretch> stretches) {
        this.stretches = stretches.iterator();
    }

    /** Empty when the statement is of another form, and must run once for each row. */
    static Optional<ParameterRows> of(Execution execution, Statement.Insert insert, List<List<TypedValue>> rows) {
        int batchRows = execution.settings().get(Setting.BATCH_ROWS);
        Map<List<DataType>, Optional<RowMaker>> makers = new HashMap<>();
        List<Stretch> stretches = new ArrayList<>();
        int from = 0;
        while (from < rows.size()) {
            List<TypedValue> sample = new ArrayList<>(rows.get(from));
            int to = from + 1;
            while (to < rows.size() && to - from < batchRows && absorb(sample, rows.get(to))) {
                to++;
            }
            Optional<RowMaker> maker = makers.computeIfAbsent(
                    sample.stream().map(TypedValue::type).toList(), types -> maker(execution, insert, sample));
            if (maker.isEmpty()) {
                return Optional.empty();
            }
            stretches.add(new Stretch(rows.subList(from, to), maker.get()));
            from = to;
        }
        return Optional.of(new ParameterRows(stretches));
    }

    /** Tells whether a row's types are the sample's. A NULL goes with any type, so the row may fill in the sample's. */
    private static boolean absorb(List<TypedValue> sample, List<TypedValue> row) {
        for (int i = 0; i < row.size(); i++) {
            boolean eitherNull = row.get(i).value() == null || sample.get(i).value() == null;
            if (!eitherNull && !row.get(i).type().equals(sample.get(i).type())) {
                return false;
            }
        }
        for (int i = 0; i < row.size(); i++) {
            if (sample.get(i).value() == null) {
                sample.set(i, row.get(i));
            }
        }
        return true;
    }

    private static Optional<RowMaker> maker(Execution execution, Statement.Insert insert, List<TypedValue> sample) {
        WritePlan plan = execution.plans().ofWrite(insert, sample);
        if (!(plan.write().input() instanceof ValuesExec values)
                || plan.write().onConflict() != null
                || values.rows().size() != 1
                || values.rows().get(0).stream().anyMatch(ParameterRows::hasInList)) {
            return Optional.empty();
        }
        EvaluationContext context = execution.evaluation(sample, insert.source());
        List<Evaluator> columns = values.rows().get(0).stream()
                .map(value -> Evaluators.evaluator(readingChannels(value, sample), context))
                .toList();
        return Optional.of(new RowMaker(plan.parameterTypes(), columns));
    }

    /** The candidates of an {@code IN} may not read channels. */
    private static boolean hasInList(Expression expression) {
        return expression instanceof Expression.In
                || expression.operands().stream().anyMatch(ParameterRows::hasInList);
    }

    /** A parameter that is a NULL of no type reads no channel, since each of its uses may have another type. */
    private static Expression readingChannels(Expression expression, List<TypedValue> sample) {
        if (expression instanceof Expression.Parameter parameter && parameter.index() < sample.size()) {
            return sample.get(parameter.index()).type().kind() == TypeKind.NULL
                    ? new Expression.Literal(null, parameter.type())
                    : new Expression.Column(parameter.index(), parameter.type());
        }
        return expression.withOperands(expression.operands().stream()
                .map(operand -> readingChannels(operand, sample))
                .toList());
    }

    @Override
    public @Nullable Batch next() {
        if (!stretches.hasNext()) {
            return null;
        }
        Stretch stretch = stretches.next();
        int count = stretch.rows().size();
        List<FlatVector> parameters = new ArrayList<>();
        for (DataType type : stretch.maker().parameterTypes()) {
            VectorBuilder column = new VectorBuilder(type.layout(), count);
            for (List<TypedValue> row : stretch.rows()) {
                Values.append(type, row.get(parameters.size()).value(), column);
            }
            parameters.add(column.build());
        }
        Batch input = Batch.of(count, parameters);
        return Batch.of(
                count,
                stretch.maker().columns().stream()
                        .map(column -> column.evaluate(input))
                        .toList());
    }

    @Override
    public void close() {}
}
