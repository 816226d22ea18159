package dev.asterism.executor.kernel;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.scalar.text.ByteText;
import dev.asterism.executor.scalar.text.LetterCases;
import dev.asterism.executor.scalar.text.LikePattern;
import dev.asterism.executor.scalar.text.Needle;
import dev.asterism.executor.scalar.text.TextLimit;
import dev.asterism.executor.scalar.text.Texts;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import java.util.List;
import java.util.function.Function;

/** Kernels that work on the bytes of text. */
public final class TextKernels {
    private static final byte[] SPACE = {' '};

    /** Picks a {@link ByteText#range} within one row of the first argument. */
    public interface Cut {
        long range(byte[] text, int from, int to, Arguments arguments, int row);
    }

    private TextKernels() {}

    /** A function whose result is a part of its first argument. */
    public static Kernel cutting(Cut cut) {
        return arguments -> {
            int size = arguments.size();
            byte[] text = arguments.bytes(0).data();
            int[] bounds = arguments.bytes(0).offsets();
            int[] starts = new int[size];
            int[] offsets = new int[size + 1];
            for (int row = 0; row < size; row++) {
                int slot = row & arguments.mask(0);
                long range =
                        arguments.anyNull(row) ? 0 : cut.range(text, bounds[slot], bounds[slot + 1], arguments, row);
                starts[row] = ByteText.from(range);
                offsets[row + 1] = TextLimit.checkBatch((long) offsets[row] + ByteText.to(range) - starts[row]);
            }
            byte[] data = new byte[offsets[size]];
            for (int row = 0; row < size; row++) {
                System.arraycopy(text, starts[row], data, offsets[row], offsets[row + 1] - offsets[row]);
            }
            return new BytesVector(data, offsets, size, arguments.nulls());
        };
    }

    /** Drops the characters of the second argument, or else spaces. */
    public static Kernel trim(boolean atStart, boolean atEnd) {
        return cutting((text, from, to, arguments, row) -> {
            boolean given = arguments.count() > 1;
            byte[] set = given ? arguments.bytes(1).data() : SPACE;
            int setFrom = given ? start(arguments, 1, row) : 0;
            int setTo = given ? end(arguments, 1, row) : SPACE.length;
            int start = atStart ? ByteText.trimStart(text, from, to, set, setFrom, setTo) : from;
            return ByteText.range(start, atEnd ? ByteText.trimEnd(text, start, to, set, setFrom, setTo) : to);
        });
    }

    public static Kernel splitPart() {
        return cutting((text, from, to, arguments, row) -> ByteText.splitPart(
                text,
                from,
                to,
                arguments.bytes(1).data(),
                start(arguments, 1, row),
                end(arguments, 1, row),
                arguments.longAt(2, row)));
    }

    /** Joins all the arguments. Unless {@code strict}, a NULL counts as empty. */
    public static Kernel concatenate(boolean strict) {
        return arguments -> {
            int size = arguments.size();
            int[] offsets = new int[size + 1];
            for (int row = 0; row < size; row++) {
                long end = offsets[row];
                for (int argument = 0; argument < arguments.count(); argument++) {
                    end += length(arguments, argument, row);
                }
                offsets[row + 1] = TextLimit.checkBatch(end);
            }
            byte[] data = new byte[offsets[size]];
            for (int row = 0; row < size; row++) {
                int offset = offsets[row];
                for (int argument = 0; argument < arguments.count(); argument++) {
                    int length = length(arguments, argument, row);
                    System.arraycopy(
                            arguments.bytes(argument).data(), start(arguments, argument, row), data, offset, length);
                    offset += length;
                }
            }
            return new BytesVector(data, offsets, size, strict ? arguments.nulls() : null);
        };
    }

    /** The number of characters. */
    public static FlatVector length(Arguments arguments) {
        return arguments.bytes(0).isAscii() ? Loops.byteCount(arguments) : Loops.codePointCount(arguments);
    }

    public static Kernel withCase(EvaluationContext context, boolean upper) {
        Binding binding = new Binding(List.of(DataType.VARCHAR), DataType.VARCHAR, context);
        Kernel general = RowKernel.strict(binding, row -> Texts.withCase(row.text(0), upper));
        return arguments -> {
            BytesVector changed = LetterCases.change(arguments.bytes(0), upper);
            return changed == null ? general.apply(arguments) : changed;
        };
    }

    /** The arguments are the text, the pattern and perhaps the escape character. */
    public static Kernel like(Binding binding, boolean ignoreCase) {
        LastCompiled<List<String>, LikePattern> patterns = new LastCompiled<>(source -> LikePattern.compile(
                source.get(0), source.get(1), ignoreCase, binding.context().checkCancelled()));
        Kernel lower = withCase(binding.context(), false);
        Function<Row, LikePattern> ofRow = row -> patterns.get(List.of(row.text(1), row.text(2, "\\")));
        Kernel general = RowKernel.strict(binding, row -> {
            byte[] text = row.bytes(0);
            return ofRow.apply(row).matches(text, 0, text.length);
        });
        Kernel matching = given -> {
            Arguments arguments = ignoreCase ? given.map(0, lower) : given;
            if (!arguments.isConstant(1) || !arguments.isConstant(arguments.count() - 1)) {
                return general.apply(arguments);
            }
            String escape = arguments.count() > 2 ? arguments.bytes(2).getString(0) : "\\";
            return Loops.like(
                    arguments.only(0), patterns.get(List.of(arguments.bytes(1).getString(0), escape)));
        };
        return new NeedleKernel(binding, row -> ofRow.apply(row).needle(), matching);
    }

    /** A function that is false or 0 unless its second argument is a part of its first. */
    public static Kernel searching(Binding binding, Kernel search) {
        return new NeedleKernel(binding, row -> Needle.of(row.bytes(1)), search);
    }

    private static int start(Arguments arguments, int argument, int row) {
        return arguments.bytes(argument).offsets()[row & arguments.mask(argument)];
    }

    private static int end(Arguments arguments, int argument, int row) {
        return arguments.bytes(argument).offsets()[(row & arguments.mask(argument)) + 1];
    }

    private static int length(Arguments arguments, int argument, int row) {
        int slot = row & arguments.mask(argument);
        return arguments.bytes(argument).isNull(slot)
                ? 0
                : arguments.bytes(argument).length(slot);
    }
}
