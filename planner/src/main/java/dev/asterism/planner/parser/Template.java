package dev.asterism.planner.parser;

import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.planner.syntax.LiftedLiterals;
import dev.asterism.planner.syntax.QueryTree;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * What the parse of one text tells about others of the same {@link Skeleton}. Once {@code WHERE id = 1} has been parsed,
 * {@code WHERE id = 2} needs only its number read. A text fits if a parse would give it the same plan: its lifted
 * literals have the same types and are equal in the same places, and its other literals are spelled the same.
 */
public final class Template {
    /** What a character takes here, in the skeleton and in the key of the plan. */
    public static final int CHARACTER_BYTES = 6;

    /** What a character takes as part of a syntax tree. */
    private static final int TREE_BYTES = 40;

    private static final int SLOT_BYTES = 100;
    private static final int FIXED_BYTES = 600;

    /** A literal that another text may spell otherwise, and the lifted value that it gives. */
    private record Slot(int value, boolean negated) {}

    private final Skeleton first;
    private final Statement statement;

    /** For each of the skeleton's literals; null where it must stay as it is. */
    private final @Nullable Slot[] slots;

    /** The lifted values that no slot can change, such as that of {@code U&'a'}; null for the others. */
    private final @Nullable TypedValue[] fixedValues;

    /** The statement is what the skeleton's text was parsed to. */
    public Template(Skeleton first, Statement parsed) {
        this.first = first;
        if (parsed instanceof Statement.Planned planned) {
            QueryTree tree = (QueryTree) planned.syntax();
            statement = Unparsed.like(planned, first.sql(), tree.liftedValues());
            slots = new Slot[first.literalCount()];
            fixedValues = new TypedValue[tree.liftedValues().size()];
            findSlots(tree);
        } else {
            statement = parsed;
            slots = new Slot[0];
            fixedValues = new TypedValue[0];
        }
    }

    private void findSlots(QueryTree tree) {
        int[] ends = IntStream.range(0, slots.length).map(first::end).toArray();
        tree.lifted().forEach((node, index) -> {
            TypedValue value = tree.liftedValues().get(index);
            int start = tree.source().start(node.getParserPosition());
            int literal = Arrays.binarySearch(ends, tree.source().end(node.getParserPosition()));
            boolean negated = first.sql().charAt(start) == '-';
            if (literal >= 0 && isPlain(literal, start) && value.equals(read(first, literal, negated))) {
                slots[literal] = new Slot(index, negated);
            } else {
                fixedValues[index] = value;
            }
        });
    }

    /** Whether what the parser took to start at an offset is one literal, with at most a sign or a plain prefix. */
    private boolean isPlain(int literal, int start) {
        return start == first.start(literal)
                || (start + 1 == first.start(literal)
                        && "-NnEe".indexOf(first.sql().charAt(start)) >= 0);
    }

    /** The statement of a text with the same skeleton; null if it has to be parsed. */
    public @Nullable Statement fit(Skeleton other) {
        if (other.sql().equals(first.sql())) {
            return statement;
        }
        // Any other statement has its tree, whose positions and stored texts are those of one spelling.
        if (!(statement instanceof Statement.Planned planned)) {
            return null;
        }
        List<TypedValue> known = planned.syntax().liftedValues();
        @Nullable TypedValue[] values = fixedValues.clone();
        for (int literal = 0; literal < slots.length; literal++) {
            Slot slot = slots[literal];
            boolean same = first.spellsAlike(literal, other);
            if (slot == null) {
                if (!same) {
                    return null;
                }
                continue;
            }
            TypedValue before = known.get(slot.value());
            TypedValue value = same ? before : read(other, literal, slot.negated());
            TypedValue twin = values[slot.value()];
            if (value == null
                    || !Objects.equals(value.type(), before.type())
                    || (twin != null && !twin.equals(value))) {
                return null;
            }
            values[slot.value()] = value;
        }
        List<TypedValue> lifted = new ArrayList<>(values.length);
        Set<@Nullable Object> distinct = new HashSet<>();
        for (TypedValue value : values) {
            lifted.add(Objects.requireNonNull(value));
            if (!distinct.add(value.value())) {
                return null;
            }
        }
        return Unparsed.like(planned, other.sql(), Collections.unmodifiableList(lifted));
    }

    /** A literal's value if a parse would lift it. It is null also for one in error, which the parse then reports. */
    private static @Nullable TypedValue read(Skeleton text, int literal, boolean negated) {
        String image = text.sql().substring(text.start(literal), text.end(literal));
        if (image.charAt(0) == '\'') {
            String value = image.substring(1, image.length() - 1).replace("''", "'");
            return LiftedLiterals.asParameter(new TypedValue(DataType.VARCHAR, value));
        }
        try {
            SqlNumericLiteral number = (SqlNumericLiteral) Nodes.number(image, SqlParserPos.ZERO);
            return LiftedLiterals.asParameter(
                    Trees.valueOf(negated ? SqlLiteral.createNegative(number, SqlParserPos.ZERO) : number));
        } catch (AsterismException outOfRange) {
            return null;
        }
    }

    /** About how much memory it keeps. */
    public long bytes() {
        return FIXED_BYTES
                + (long) first.sql().length() * (statement instanceof Statement.Planned ? CHARACTER_BYTES : TREE_BYTES)
                + (long) first.literalCount() * 4 * Integer.BYTES
                + (long) fixedValues.length * SLOT_BYTES;
    }
}
