package dev.asterism.planner.syntax;

import dev.asterism.planner.limit.Watch;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/**
 * The literals of a query that its plan takes as parameters: those that are compared with a bare column in {@code WHERE}
 * or {@code ON}. Equal literals share a parameter, so that the optimizer still sees equal conditions as equal.
 */
public final class LiftedLiterals {
    /** Text whose reading as a number would depend on its digits, which a parameter's type cannot. */
    private static final Pattern LONG_OR_FRACTIONAL =
            Pattern.compile("\\s*[-+]?(\\d{19,}|\\d*\\.\\d*|[\\d.]+[eE][-+]?\\d+)\\s*");

    /** What a lifted literal takes here and in the key of its plan. */
    private static final int LITERAL_BYTES = 200;

    private final IdentityHashMap<SqlNode, Integer> indexes = new IdentityHashMap<>();
    private final Map<TypedValue, Integer> distinct = new HashMap<>();
    private final List<TypedValue> values = new ArrayList<>();

    private LiftedLiterals() {}

    public static LiftedLiterals none() {
        return new LiftedLiterals();
    }

    static LiftedLiterals in(SqlNode query) {
        LiftedLiterals lifted = new LiftedLiterals();
        forEachCompared(query, lifted::lift);
        return lifted;
    }

    /** Visits all that {@code WHERE} or {@code ON} compares with a bare column. */
    static void forEachCompared(SqlNode query, Consumer<SqlNode> visitor) {
        Trees.walk(query, node -> {
            if (node instanceof SqlSelect select) {
                visitCondition(select.getWhere(), visitor);
            } else if (node instanceof SqlJoin join) {
                visitCondition(join.getCondition(), visitor);
            }
            return node.getKind() != SqlKind.VALUES;
        });
    }

    /** Visits each literal, with its position among the values, in no order. */
    public void forEach(BiConsumer<SqlNode, Integer> visitor) {
        indexes.forEach(visitor);
    }

    /** A literal's position among the lifted values; null when it was not lifted. */
    public @Nullable Integer indexOf(SqlNode literal) {
        return indexes.get(literal);
    }

    public List<TypedValue> values() {
        return Collections.unmodifiableList(values);
    }

    public DataType type(int index) {
        return values.get(index).type();
    }

    /** Puts in each literal's place its index and type, marked with a character that no statement has outside quotes. */
    List<SourceText.Edit> placeholders(SourceText source) {

        List<SourceText.Edit> edits = new ArrayList<>();
        indexes.forEach((literal, index) -> edits.add(new SourceText.Edit(
                source.start(literal.getParserPosition()),
                source.end(literal.getParserPosition()),
                "\\" + index + " " + values.get(index).type() + "\\")));
        return edits;
    }

    private static void visitCondition(@Nullable SqlNode condition, Consumer<SqlNode> visitor) {
        if (!(condition instanceof SqlBasicCall call)) {
            return;
        }
        List<SqlNode> operands = call.getOperandList();
        switch (call.getKind()) {
            case AND, OR, NOT -> operands.forEach(operand -> visitCondition(operand, visitor));
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL -> {
                visitCompared(operands.get(0), operands.subList(1, 2), visitor);
                visitCompared(operands.get(1), operands.subList(0, 1), visitor);
            }
            case BETWEEN -> visitCompared(operands.get(0), operands.subList(1, 3), visitor);
            case IN ->
                visitCompared(operands.get(0), operands.get(1) instanceof SqlNodeList list ? list : List.of(), visitor);
            default -> {}
        }
    }

    private static void visitCompared(SqlNode column, List<SqlNode> others, Consumer<SqlNode> visitor) {
        if (column instanceof SqlIdentifier) {
            others.forEach(visitor);
        }
    }

    /** Of a shifted value, such as {@code DATE '2024-01-01' + INTERVAL '1' YEAR}, the start is lifted. */
    private void lift(SqlNode node) {
        if (node instanceof FunctionCall shift
                && (shift.name().equals("+") || shift.name().equals("-"))
                && shift.arguments().size() == 2
                && shift.arguments().get(0) instanceof TypeCast start) {
            lift(start);
            return;
        }
        SqlNode literal =
                node instanceof TypeCast cast && cast.operand() instanceof SqlCharStringLiteral text ? text : node;
        if (!(literal instanceof SqlCharStringLiteral || literal instanceof SqlNumericLiteral)) {
            return;
        }
        TypedValue value = asParameter(Trees.valueOf((SqlLiteral) literal));
        if (value == null) {
            return;
        }
        if (distinct.putIfAbsent(value, values.size()) == null) {
            values.add(value);
        }
        Watch.hold(LITERAL_BYTES);
        indexes.put(literal, distinct.get(value));
    }

    /** A literal's value in the type of its parameter, which has few sizes; null if it must stay a literal. */
    public static @Nullable TypedValue asParameter(TypedValue literal) {
        DataType type = literal.type();
        if (literal.value() instanceof String text
                && !text.isEmpty()
                && !Character.isLetter(text.charAt(0))
                && LONG_OR_FRACTIONAL.matcher(text).matches()) {
            return null;
        }
        return type.kind() == TypeKind.DECIMAL && type.precision() < DataType.MAX_SHORT_PRECISION
                ? new TypedValue(DataType.decimal(DataType.MAX_SHORT_PRECISION, type.scale()), literal.value())
                : literal;
    }
}
