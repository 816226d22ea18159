package dev.asterism.spark.pushdown;

import dev.asterism.executor.aggregate.AggregateCatalog;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.connector.expressions.aggregate.AggregateFunc;
import org.apache.spark.sql.connector.expressions.aggregate.Avg;
import org.apache.spark.sql.connector.expressions.aggregate.Count;
import org.apache.spark.sql.connector.expressions.aggregate.CountStar;
import org.apache.spark.sql.connector.expressions.aggregate.Max;
import org.apache.spark.sql.connector.expressions.aggregate.Min;
import org.apache.spark.sql.connector.expressions.aggregate.Sum;

/** Translates an aggregation if Spark, combining the tasks' groups, arrives at what it would have computed from rows. */
public final class AggregateTranslator {
    /** Up to this many digits, Spark averages decimals as doubles unless the aggregate is pushed down. */
    private static final int DIGITS_AVERAGED_AS_DOUBLES = 11;

    /** Up to here, a double holds every integer. */
    private static final double EXACT_DOUBLES = 0x1p53;

    private final ExpressionTranslator expressions;
    private final Magnitudes magnitudes;

    public AggregateTranslator(ExpressionTranslator expressions, Magnitudes magnitudes) {
        this.expressions = expressions;
        this.magnitudes = magnitudes;
    }

    /** Whether these averages stay the same when Spark, to push them down, turns each into a sum and a count. */
    public boolean averagesSurviveSplitting(AggregateFunc[] functions) {
        try {
            for (AggregateFunc function : functions) {
                if (function instanceof Avg average) {
                    Expression value = expressions.translate(average.column());
                    DataType type = value.type();
                    NotTheSame.unless(!type.kind().isInteger() || magnitudes.sumIsBelow(value, EXACT_DOUBLES));
                    NotTheSame.unless(type.kind() != TypeKind.DECIMAL
                            || (type.precision() > DIGITS_AVERAGED_AS_DOUBLES
                                    && magnitudes.sumIsBelow(value, Magnitudes.limit(sumType(type)))));
                }
            }
            return true;
        } catch (NotTheSame e) {
            return false;
        }
    }

    public Optional<PartialAggregation> translate(
            org.apache.spark.sql.connector.expressions.aggregate.Aggregation spark) {
        try {
            List<Expression> keys = new ArrayList<>();
            for (org.apache.spark.sql.connector.expressions.Expression key : spark.groupByExpressions()) {
                keys.add(expressions.translate(key));
            }
            List<AggregateCall> calls = new ArrayList<>();
            List<DataType> types = new ArrayList<>(Expressions.types(keys));
            for (AggregateFunc function : spark.aggregateExpressions()) {
                AggregateCall call = call(function);
                calls.add(call);
                types.add(
                        function instanceof Sum
                                ? pieceType(call.arguments().get(0).type())
                                : call.type());
            }
            NotTheSame.unless(!types.isEmpty());
            return Optional.of(new PartialAggregation(
                    new Aggregation(List.copyOf(keys), List.of(), List.copyOf(calls)), List.copyOf(types)));
        } catch (NotTheSame e) {
            return Optional.empty();
        }
    }

    private AggregateCall call(AggregateFunc function) throws NotTheSame {
        if (function instanceof CountStar) {
            return call("count", List.of());
        } else if (function instanceof Count count && !count.isDistinct()) {
            return call("count", List.of(expressions.translate(count.column())));
        } else if (function instanceof Min min) {
            return call("min", List.of(expressions.translate(min.column())));
        } else if (function instanceof Max max) {
            return call("max", List.of(expressions.translate(max.column())));
        } else if (function instanceof Sum sum && !sum.isDistinct()) {
            Expression value = expressions.translate(sum.column());
            NotTheSame.unless(value.type().kind().isNumeric());
            DataType type = sumType(value.type());
            NotTheSame.unless(magnitudes.sumIsBelow(value, Magnitudes.limit(type)));
            return call("sum", List.of(type.kind().isFloating() ? ExpressionTranslator.cast(value, type) : value));
        }
        throw new NotTheSame();
    }

    private static AggregateCall call(String name, List<Expression> arguments) {
        DataType type =
                AggregateCatalog.resolve(name, Expressions.types(arguments)).result();
        return new AggregateCall(name, arguments, false, null, List.of(), type);
    }

    /** The widest that a sum may be here. */
    private static DataType sumType(DataType addend) {
        return addend.kind().isFloating() ? DataType.DOUBLE : DataType.decimal(DataType.MAX_PRECISION, addend.scale());
    }

    /** Spark casts a partial sum of decimals back to the type of the addends, which it may not fit. */
    private static DataType pieceType(DataType addend) {
        return addend.kind().isInteger() ? DataType.BIGINT : addend;
    }
}
