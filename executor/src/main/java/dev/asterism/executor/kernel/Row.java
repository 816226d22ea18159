package dev.asterism.executor.kernel;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.scalar.text.TextLimit;
import dev.asterism.executor.scalar.time.Timestamps;
import dev.asterism.executor.scalar.time.ZoneClock;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonBuilder;
import dev.asterism.storage.text.ElementTexts;
import dev.asterism.storage.text.JsonValues;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.ArrayColumn;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.NumericBytes;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.WideVector;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of one row, as a {@link RowKernel}'s function reads them. */
public final class Row {
    private static final int COPIES_OF_TEXT = 3;

    private final Binding binding;
    private final Arguments arguments;
    /** Constant text is decoded once for a batch. */
    private final @Nullable String[] texts;

    private @Nullable ZoneClock clock;
    private int row;
    private long longestExpected;

    Row(Binding binding, Arguments arguments) {
        this.binding = binding;
        this.arguments = arguments;
        this.texts = new String[arguments.count()];
    }

    void moveTo(int row) {
        this.row = row;
    }

    /**
     * Reserves what building a value of this many characters takes: the string, its bytes and their copy in the result. A
     * length past the limit of a value is the function's to refuse.
     */
    public void expectText(double length) {
        if (length > longestExpected && TextLimit.allowsValue(length)) {
            context().reserveText().accept(COPIES_OF_TEXT * ((long) length - longestExpected));
            longestExpected = (long) length;
        }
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
        return arguments.longAt(argument, row);
    }

    /** An integer that the call may leave out. */
    public long integer(int argument, long absent) {
        return argument < count() ? integer(argument) : absent;
    }

    public double floating(int argument) {
        return arguments.doubles(argument)[slot(argument)];
    }

    /** Whether a value of an exact type or {@code NUMERIC} is neither NaN nor infinite. */
    public boolean isFinite(int argument) {
        return type(argument).kind() != TypeKind.NUMERIC
                || NumericBytes.isFinite(arguments.bytes(argument), slot(argument));
    }

    /** Such a value as a {@code BigDecimal}, or a {@code Double} if it is not finite. */
    public Number number(int argument) {
        return type(argument).kind() == TypeKind.NUMERIC
                ? NumericBytes.read(arguments.bytes(argument), slot(argument))
                : decimal(argument);
    }

    /** Such a value, which is out of range unless it is finite. */
    public BigDecimal decimal(int argument) {
        if (type(argument).kind() == TypeKind.NUMERIC) {
            if (number(argument) instanceof BigDecimal finite) {
                return finite;
            }
            throw new ArithmeticException("not a finite number");
        }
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

    /** A view of a value of a JSON type. */
    public Json json(int argument) {
        return arguments.bytes(argument).getJson(slot(argument));
    }

    public Interval interval(int argument) {
        return Interval.of(((WideVector) arguments.vector(argument)).high(slot(argument)), integer(argument));
    }

    /** A date, time or timestamp as the microseconds that the session's clock shows for it. */
    public long localTime(int argument) {
        return switch (type(argument).kind()) {
            case DATE -> TimeValues.midnight(integer(argument));
            case TIMESTAMP_TZ -> clock().toLocal(integer(argument));
            default -> integer(argument);
        };
    }

    /** Whether a value is an infinite date or timestamp. */
    public boolean isInfinite(int argument) {
        return TimeKernels.infiniteSign(type(argument), integer(argument)) != 0;
    }

    /** A time or timestamp with an interval added. A date gives a timestamp. */
    public long plus(int argument, Interval span) {
        return switch (type(argument).kind()) {
            case TIME -> (integer(argument) + span.spanMicros()) % TimeValues.MICROS_PER_DAY;
            case TIMESTAMP_TZ -> Timestamps.add(integer(argument), span, clock());
            default -> Timestamps.add(localTime(argument), span);
        };
    }

    /** The elements of an array. */
    public FlatVector elements(int argument) {
        return ArrayColumn.elementsOf((ArrayType) type(argument), arguments.vector(argument), slot(argument));
    }

    /** The text of each element of an array. */
    public List<@Nullable String> elementTexts(int argument) {
        return ElementTexts.of((ArrayType) type(argument), arguments.vector(argument), slot(argument), zone());
    }

    /** A value of any type, cast to text. */
    public String formatted(int argument) {
        return ValueFormatter.of(type(argument), zone()).format(arguments.vector(argument), slot(argument));
    }

    /** A value of any type, in its boxed form. */
    public @Nullable Object boxed(int argument) {
        return Values.read(type(argument), arguments.vector(argument), slot(argument));
    }

    /** Adds a value of any type to some JSON. */
    public JsonBuilder addTo(JsonBuilder json, int argument) {
        return JsonValues.add(type(argument), arguments.vector(argument), slot(argument), zone(), json);
    }

    private ZoneClock clock() {
        if (clock == null) {
            clock = new ZoneClock(zone());
        }
        return clock;
    }

    /** The vector of an argument that is text. */
    BytesVector vector(int argument) {
        return arguments.bytes(argument);
    }

    int slot(int argument) {
        return row & arguments.mask(argument);
    }
}
