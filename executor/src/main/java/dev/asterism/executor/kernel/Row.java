package dev.asterism.executor.kernel;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.WideVector;
import java.math.BigDecimal;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The arguments of one row, as a {@link RowKernel}'s function reads them. */
public final class Row {
    private final Binding binding;
    private final Arguments arguments;
    /** Constant text is decoded once for a batch. */
    private final @Nullable String[] texts;

    private int row;

    Row(Binding binding, Arguments arguments) {
        this.binding = binding;
        this.arguments = arguments;
        this.texts = new String[arguments.count()];
    }

    void moveTo(int row) {
        this.row = row;
    }

    public EvaluationContext context() {
        return binding.context();
    }

    public ZoneId zone() {
        return binding.zone();
    }

    public int count() {
        return arguments.count();
    }

    public DataType type(int argument) {
        return binding.parameter(argument);
    }

    public DataType resultType() {
        return binding.result();
    }

    public boolean isNull(int argument) {
        return arguments.vector(argument).isNull(slot(argument));
    }

    /** An integer, or a date or time as its vector holds it. */
    public long integer(int argument) {
        return arguments.longs(argument)[slot(argument)];
    }

    /** An integer that the call may leave out. */
    public long integer(int argument, long absent) {
        return argument < count() ? integer(argument) : absent;
    }

    public double floating(int argument) {
        return arguments.doubles(argument)[slot(argument)];
    }

    /** A value of any exact type. */
    public BigDecimal decimal(int argument) {
        long[] highs = arguments.highs(argument);
        int scale = type(argument).scale();
        return highs == null
                ? BigDecimal.valueOf(integer(argument), scale)
                : new BigDecimal(Values.bigInteger(highs[slot(argument)], integer(argument)), scale);
    }

    public String text(int argument) {
        String text = texts[argument];
        if (text == null || !arguments.isConstant(argument)) {
            text = arguments.bytes(argument).getString(slot(argument));
            texts[argument] = text;
        }
        return text;
    }

    /** Text that the call may leave out. */
    public String text(int argument, String absent) {
        return argument < count() ? text(argument) : absent;
    }

    public byte[] bytes(int argument) {
        return arguments.bytes(argument).getBytes(slot(argument));
    }

    public Interval interval(int argument) {
        return Interval.of(((WideVector) arguments.vector(argument)).high(slot(argument)), integer(argument));
    }

    /** A value of any type, cast to text. */
    public String formatted(int argument) {
        return ValueFormatter.of(type(argument), zone()).format(arguments.vector(argument), slot(argument));
    }

    private int slot(int argument) {
        return row & arguments.mask(argument);
    }
}
