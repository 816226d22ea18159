package dev.asterism.executor.kernel;

import dev.asterism.executor.expression.Relation;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.KeyForm;

/** Compares two vectors row by row. Their types are of one kind, or both exact, both floating or both text. */
public final class Comparer {
    private final DataType left;
    private final DataType right;

    public Comparer(DataType left, DataType right) {
        this.left = left;
        this.right = right;
    }

    /** Writes the rows in which neither argument is NULL and the relation holds, and returns their number. */
    public int select(Relation relation, Arguments arguments, int[] out) {
        int count = left.kind() == TypeKind.NUMERIC ? NumericKernels.selectShort(relation, arguments, out) : -1;
        if (count >= 0) {
            return count;
        }
        Arguments ordered = inOneOrder(arguments);
        return relation == Relation.GREATER || relation == Relation.GREATER_OR_EQUAL
                ? selectOrdered(relation.mirrored(), ordered.swapped(), out)
                : selectOrdered(relation, ordered, out);
    }

    private Arguments inOneOrder(Arguments arguments) {
        int shift = right.scale() - left.scale();
        if (shift != 0) {
            return arguments.map(
                    shift > 0 ? 0 : 1, coarser -> DecimalKernels.shiftSaturating(coarser, Math.abs(shift)));
        }
        if (!KeyForm.isPlain(left)) {
            Kernel keys = values -> KeyForm.of(left).keys(values.vector(0));
            return arguments.map(0, keys).map(1, keys);
        }
        return arguments;
    }

    private int selectOrdered(Relation relation, Arguments arguments, int[] out) {
        if (left.layout() == Layout.BYTES) {
            return switch (relation) {
                case LESS -> Loops.textLess(arguments, out);
                case LESS_OR_EQUAL -> Loops.textAtMost(arguments, out);
                case NOT_EQUAL -> Loops.textNotEqual(arguments, out);
                default -> Loops.textEqual(arguments, out);
            };
        }
        if (left.layout() == Layout.DOUBLE) {
            return switch (relation) {
                case LESS -> Loops.doubleLess(arguments, out);
                case LESS_OR_EQUAL -> Loops.doubleAtMost(arguments, out);
                case NOT_EQUAL -> Loops.doubleNotEqual(arguments, out);
                default -> Loops.doubleEqual(arguments, out);
            };
        }
        boolean longs = arguments.fitLongs();
        return switch (relation) {
            case LESS -> longs ? Loops.longLess(arguments, out) : Loops.wideLess(arguments, out);
            case LESS_OR_EQUAL -> longs ? Loops.longAtMost(arguments, out) : Loops.wideAtMost(arguments, out);
            case NOT_EQUAL -> longs ? Loops.longNotEqual(arguments, out) : Loops.wideNotEqual(arguments, out);
            default -> longs ? Loops.longEqual(arguments, out) : Loops.wideEqual(arguments, out);
        };
    }
}
