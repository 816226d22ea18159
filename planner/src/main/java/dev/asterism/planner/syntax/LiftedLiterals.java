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
        Trees.walk(query, node -> {
            if (node instanceof SqlSelect select) {
                lifted.liftFromCondition(select.getWhere());
            } else if (node instanceof SqlJoin join) {
                lifted.liftFromCondition(join.getCondition());
            }
            return node.getKind() != SqlKind.VALUES;
        });
        return lifted;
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

    private void liftFromCondition(@Nullable SqlNode condition) {
        if (!(condition instanceof SqlBasicCall call)) {
            return;
        }
        List<SqlNode> operands = call.getOperandList();
        switch (call.getKind()) {
            case AND, OR, NOT -> operands.forEach(this::liftFromCondition);
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL -> {
                liftComparedWith(operands.get(0), operands.subList(1, 2));
                liftComparedWith(operands.get(1), operands.subList(0, 1));
            }
            case BETWEEN -> liftComparedWith(operands.get(0), operands.subList(1, 3));
            case IN ->
                liftComparedWith(operands.get(0), operands.get(1) instanceof SqlNodeList list ? list : List.of());
            default -> {}
        }
    }

    private void liftComparedWith(SqlNode column, List<SqlNode> others) {
        if (column instanceof SqlIdentifier) {
            others.forEach(this::lift);
        }
    }

    private void lift(SqlNode node) {
        SqlNode literal =
                node instanceof TypeCast cast && cast.operand() instanceof SqlCharStringLiteral text ? text : node;
        if (!(literal instanceof SqlCharStringLiteral || literal instanceof SqlNumericLiteral)) {
            return;
        }
        TypedValue value = Trees.valueOf((SqlLiteral) literal);
        DataType type = value.type();
        if (value.value() instanceof String text
                && LONG_OR_FRACTIONAL.matcher(text).matches()) {
            return;
        }
        if (type.kind() == TypeKind.DECIMAL && type.precision() < DataType.MAX_SHORT_PRECISION) {
            value = new TypedValue(DataType.decimal(DataType.MAX_SHORT_PRECISION, type.scale()), value.value());
        }
        if (distinct.putIfAbsent(value, values.size()) == null) {
            values.add(value);
        }
        Watch.hold(LITERAL_BYTES);
        indexes.put(literal, distinct.get(value));
    }
}
