package dev.asterism.executor.kernel;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The loop that rare functions share. It boxes each result, so common functions have kernels of their own. */
public final class RowKernel implements Kernel {
    /** A function of one row. */
    public interface Body {
        /**
         * Null for NULL; else a {@code Boolean}, a number as the result's vector holds it, a {@code BigDecimal} of any
         * scale, a {@code String}, a {@code byte[]}, an {@code Interval}, a {@code UUID} or a {@code List} of boxed elements.
         */
        @Nullable
        Object apply(Row row);
    }

    private final Binding binding;
    private final boolean strict;
    private final Body body;

    /** One row of a {@code NUMERIC} with very many digits takes long enough to look for a cancel. */
    private final boolean mayBeSlow;

    private RowKernel(Binding binding, boolean strict, Body body) {
        this.binding = binding;
        this.strict = strict;
        this.body = body;
        mayBeSlow = binding.result().kind() == TypeKind.NUMERIC
                || binding.parameters().contains(DataType.NUMERIC);
    }

    /** A function that is NULL when any argument is. */
    public static Kernel strict(Binding binding, Body body) {
        return new RowKernel(binding, true, body);
    }

    public static Kernel seeingNulls(Binding binding, Body body) {
        return new RowKernel(binding, false, body);
    }

    @Override
    public FlatVector apply(Arguments arguments) {
        DataType type = binding.result();
        VectorBuilder out = new VectorBuilder(type.layout(), arguments.size());
        Row row = new Row(binding, arguments);
        BatchGrowth growth = new BatchGrowth(binding.context(), out);
        for (int index = 0; index < arguments.size(); index++) {
            row.moveTo(index);
            append(strict && arguments.anyNull(index) ? null : body.apply(row), type, out);
            growth.afterRow(index, arguments.size());
            if (mayBeSlow) {
                binding.context().checkCancelled().run();
            }
        }
        return Ranges.check(out.build(), type);
    }

    static void append(@Nullable Object value, DataType type, VectorBuilder out) {
        if (type.kind() == TypeKind.NUMERIC) {
            Values.append(type, value, out);
        } else if (value instanceof BigDecimal decimal) {
            BigDecimal rounded = decimal.setScale(type.scale(), RoundingMode.HALF_UP);
            Values.append(type, type.kind().isInteger() ? (Object) rounded.longValueExact() : rounded, out);
        } else if (value instanceof Double number) {
            out.appendDouble(number);
        } else if (value instanceof Number number) {
            out.appendLong(number.longValue());
        } else if (value instanceof byte[] bytes) {
            out.appendBytes(bytes, 0, bytes.length);
        } else {
            Values.append(type, value, out);
        }
    }
}
