package dev.asterism.executor.kernel;

import dev.asterism.executor.scalar.time.ZoneClock;
import dev.asterism.storage.text.Utf8;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.List;

/** The kernels of {@code CAST}, for any two types that may be cast. */
public final class CastKernels {
    private CastKernels() {}

    /** With {@code cut}, text that is too long is shortened rather than refused. */
    public static Kernel of(Binding binding, boolean cut) {
        DataType from = binding.parameter(0);
        DataType to = binding.result();
        if (from.kind() == TypeKind.NULL) {
            return arguments ->
                    ConstantVector.ofNull(to.layout(), arguments.size()).flatten();
        }
        Kernel ofCatalog = CatalogCasts.of(binding, cut);
        if (ofCatalog != null) {
            return ofCatalog;
        }
        if (!to.parts().isEmpty()) {
            return from.kind().isText() ? parseParts(binding, cut) : PartCasts.of(binding, cut);
        }
        if (from.kind().isJson() && !to.kind().isText()) {
            return JsonKernels.cast(binding);
        }
        if (to.kind().isJson() || to.kind() == TypeKind.ENUM) {
            return parse(ValueParser.of(to, binding.zone()), to);
        }
        if (to.layout() == Layout.BYTES && to.kind() != TypeKind.NUMERIC) {
            Kernel unlimited = unlimitedBytes(binding);
            return to.precision() == 0 && to.kind() != TypeKind.CHAR
                    ? unlimited
                    : arguments -> fit((BytesVector) unlimited.apply(arguments), to, cut);
        }
        if (from.kind().isText()) {
            return parse(ValueParser.of(to, binding.zone()), to);
        }
        if (to.kind() == TypeKind.BOOLEAN) {
            return Loops::isNotZero;
        }
        return to.kind().isNumeric() ? toNumber(binding) : betweenTimes(binding);
    }

    private static Kernel unlimitedBytes(Binding binding) {
        DataType from = binding.parameter(0);
        if (from.kind().isText() && binding.result().kind() == TypeKind.VARBINARY) {
            return parse(ValueParser.of(DataType.VARBINARY, binding.zone()), DataType.VARBINARY);
        }
        if (from.kind().isText() || binding.result().kind() == TypeKind.VARBINARY) {
            return arguments -> arguments.vector(0);
        }
        return RowKernel.strict(binding, row -> row.formatted(0));
    }

    /** Elements that have a length are read whole, so that a cast can cut them. */
    private static Kernel parseParts(Binding binding, boolean cut) {
        DataType to = binding.result();
        DataType element = ArrayType.elementOf(to);
        if (element.layout() != Layout.BYTES || element.precision() == 0) {
            return parse(ValueParser.of(to, binding.zone()), to);
        }
        DataType whole = new ArrayType(DataType.of(element.kind(), 0));
        Kernel read = parse(ValueParser.of(whole, binding.zone()), whole);
        Kernel fit = PartCasts.of(new Binding(List.of(whole), to, binding.context()), cut);
        return arguments -> fit.apply(Arguments.of(arguments.size(), read.apply(arguments)));
    }

    private static Kernel parse(ValueParser parser, DataType type) {
        return arguments -> {
            BytesVector texts = arguments.bytes(0);
            VectorBuilder out = new VectorBuilder(type.layout(), texts.size());
            for (int row = 0; row < texts.size(); row++) {
                if (texts.isNull(row)) {
                    out.appendNull();
                } else {
                    parser.append(texts.data(), texts.offsets()[row], texts.offsets()[row + 1], out);
                }
            }
            return out.build();
        };
    }

    private static FlatVector fit(BytesVector values, DataType type, boolean cut) {
        int[] offsets = values.offsets();
        VectorBuilder out = new VectorBuilder(Layout.BYTES, values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                out.appendNull();
            } else if (type.kind().isText()) {
                out.appendBytes(
                        values.data(),
                        offsets[row],
                        Utf8.fit(values.data(), offsets[row], offsets[row + 1], type, cut));
            } else if (cut || values.length(row) <= type.precision()) {
                out.appendBytes(
                        values.data(), offsets[row], offsets[row] + Math.min(values.length(row), type.precision()));
            } else {
                throw Utf8.tooLong(type);
            }
        }
        return out.build();
    }

    private static Kernel toNumber(Binding binding) {
        DataType from = binding.parameter(0);
        DataType to = binding.result();
        if (to.kind() == TypeKind.NUMERIC) {
            return from.equals(to) ? arguments -> arguments.vector(0) : NumericKernels.castTo(binding);
        }
        if (from.kind() == TypeKind.NUMERIC) {
            return NumericKernels.castFrom(binding);
        }
        Kernel unchecked;
        if (!from.kind().isFloating()) {
            if (to.kind().isExact()) {
                return DecimalKernels.rescale(binding);
            }
            unchecked = from.kind() == TypeKind.DECIMAL
                    ? arguments -> Loops.decimalToDouble(arguments, from.scale())
                    : Loops::integerToDouble;
        } else if (to.kind() == TypeKind.DECIMAL) {
            return DecimalKernels.fromFloating(binding);
        } else {
            unchecked = to.kind().isInteger() ? Loops::doubleToInteger : arguments -> arguments.vector(0);
        }
        return arguments -> Ranges.check(unchecked.apply(arguments), to);
    }

    private static Kernel betweenTimes(Binding binding) {
        TypeKind from = binding.parameter(0).kind();
        DataType to = binding.result();
        if (to.kind() == TypeKind.INTERVAL) {
            return RowKernel.strict(binding, row -> new Interval(0, 0, row.integer(0)));
        }
        if (from == TypeKind.TIMESTAMP_TZ && to.kind() == TypeKind.TIMESTAMP_TZ) {
            return arguments -> Loops.roundTimestamp(arguments, to);
        }
        Kernel toLocal = TimeKernels.toLocal(binding.parameter(0), binding.zone());
        ZoneClock clock = new ZoneClock(binding.zone());
        Kernel fromLocal = switch (to.kind()) {
            case DATE -> Loops::dayOf;
            case TIME ->
                TimeKernels.apartFromInfinity(
                        from == TypeKind.INTERVAL ? DataType.INTERVAL : DataType.TIMESTAMP,
                        to,
                        local -> Loops.timeOfDay(local, to),
                        sign -> null);
            case TIMESTAMP -> local -> Loops.roundTimestamp(local, to);
            default -> local -> Loops.roundTimestamp(local.map(0, same -> Loops.toInstant(same, clock)), to);
        };
        return arguments -> fromLocal.apply(arguments.map(0, toLocal));
    }
}
