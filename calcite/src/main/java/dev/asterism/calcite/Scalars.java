package dev.asterism.calcite;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Writes Calcite's expressions as Asterism's SQL. It gives nothing for one that would not mean the same, which then stays
 * in Calcite. The one liberty is overflow: where Calcite's integers would wrap around, Asterism's fail.
 */
final class Scalars {
    /** Stands for the inputs of a node that have no SQL yet. */
    static final IntFunction<Sql> ANY_INPUT = index -> Sql.of("c");

    /** Asterism never rounds a product to fewer places than these. */
    private static final int EXACT_PLACES = 16;

    private static final Set<TimeUnitRange> DATE_FIELDS =
            Set.of(TimeUnitRange.YEAR, TimeUnitRange.QUARTER, TimeUnitRange.MONTH, TimeUnitRange.DAY);

    private final IntFunction<Sql> inputs;
    private final RelDataTypeSystem typeSystem;
    private final Comparisons comparisons = new Comparisons(this);

    Scalars(RelNode node, IntFunction<Sql> inputs) {
        this.inputs = inputs;
        this.typeSystem = node.getCluster().getTypeFactory().getTypeSystem();
    }

    /** For finding out whether a node's expressions can be written. */
    static Scalars onTrial(RelNode node) {
        return new Scalars(node, ANY_INPUT);
    }

    Optional<List<Sql>> write(List<? extends RexNode> nodes) {
        return Sql.all(nodes, this::write);
    }

    Optional<Sql> write(RexNode node) {
        if (Family.of(node.getType()) == Family.FOREIGN) {
            return Optional.empty();
        } else if (node instanceof RexInputRef input) {
            return Optional.of(inputs.apply(input.getIndex()));
        } else if (node instanceof RexLiteral literal) {
            return Constants.literal(literal);
        } else if (node instanceof RexDynamicParam parameter) {
            return Constants.parameter(parameter);
        }
        return node instanceof RexCall call ? call(call) : Optional.empty();
    }

    /** An expression without the casts that change no value. Asterism compares exact numbers of any types exactly. */
    RexNode uncast(RexNode node) {
        return node.isA(SqlKind.CAST)
                        && keepsValues(((RexCall) node).operands.get(0).getType(), node.getType())
                ? uncast(((RexCall) node).operands.get(0))
                : node;
    }

    private Optional<Sql> call(RexCall call) {
        return switch (call.getKind()) {
            case AND -> infix(" AND ", call);
            case OR -> infix(" OR ", call);
            case NOT -> fill("(NOT %s)", call);
            case IS_NULL, IS_NOT_NULL, IS_TRUE, IS_NOT_TRUE, IS_FALSE, IS_NOT_FALSE ->
                fill("(%s " + call.getKind().name().replace('_', ' ') + ")", call);
            case EQUALS,
                    NOT_EQUALS,
                    LESS_THAN,
                    LESS_THAN_OR_EQUAL,
                    GREATER_THAN,
                    GREATER_THAN_OR_EQUAL,
                    IS_DISTINCT_FROM,
                    IS_NOT_DISTINCT_FROM ->
                comparisons.compare(call.getKind(), call.operands.get(0), call.operands.get(1));
            case SEARCH -> comparisons.search(call.operands.get(0), (RexLiteral) call.operands.get(1));
            case LIKE -> like(call);
            case PLUS, CHECKED_PLUS -> arithmetic("+", call);
            case MINUS, CHECKED_MINUS -> arithmetic("-", call);
            case TIMES, CHECKED_TIMES -> arithmetic("*", call);
            case DIVIDE, CHECKED_DIVIDE ->
                Family.of(call.getType()) == Family.INTEGER ? arithmetic("/", call) : Optional.empty();
            case MOD -> takes(call, family -> family == Family.INTEGER) ? fill("mod(%s, %s)", call) : Optional.empty();
            case MINUS_PREFIX, CHECKED_MINUS_PREFIX ->
                takes(call, Family::isExact)
                        ? write(call.operands.get(0)).map(value -> Sql.of("(-%s)", widened(value, call.getType())))
                        : Optional.empty();
            case CASE -> branches(call);
            case COALESCE ->
                call.operands.stream().allMatch(operand -> isStoredAs(operand, call))
                        ? write(call.operands).map(values -> Sql.of("COALESCE(%s)", Sql.join(", ", values)))
                        : Optional.empty();
            case CAST -> cast(call);
            case EXTRACT -> extract(call);
            default ->
                call.getOperator().equals(SqlStdOperatorTable.CONCAT) && takes(call, family -> family == Family.TEXT)
                        ? infix(" || ", call)
                        : Optional.empty();
        };
    }

    /** Exact numbers only: Calcite lets a floating-point result become zero or infinite, where Asterism fails. */
    private Optional<Sql> arithmetic(String symbol, RexCall call) {
        if (call.operands.size() != 2 || !takes(call, Family::isExact)) {
            return Optional.empty();
        }
        int places = call.operands.stream()
                .mapToInt(operand -> operand.getType().getScale())
                .sum();
        if (symbol.equals("*")
                && (places > EXACT_PLACES || places != call.getType().getScale())) {
            return Optional.empty();
        }
        return write(call.operands).map(values -> {
            // Calcite computes in the result's type, which may be wider than a stored column's or a literal's.
            boolean decimal =
                    call.operands.stream().anyMatch(operand -> Family.of(operand.getType()) == Family.DECIMAL);
            Sql left = decimal && Family.of(call.operands.get(0).getType()) == Family.INTEGER
                    ? Sql.of("CAST(%s AS DECIMAL(19))", values.get(0))
                    : widened(values.get(0), call.getType());
            return Sql.of("(%s " + symbol + " %s)", left, values.get(1));
        });
    }

    private static Sql widened(Sql value, RelDataType type) {
        return Family.of(type) == Family.INTEGER ? Constants.cast(value, type) : value;
    }

    private Optional<Sql> cast(RexCall call) {
        RelDataType from = call.operands.get(0).getType();
        RelDataType to = call.getType();
        Optional<Sql> value = write(call.operands.get(0));
        if (keepsValues(from, to)) {
            // A decimal needs no cast, and a NUMERIC, which may have more places than Calcite knows of, must get none.
            return Family.of(from) == Family.INTEGER && Family.of(to) == Family.DECIMAL
                    ? value.map(number -> Constants.cast(number, to))
                    : value;
        }
        boolean toDouble = to.getSqlTypeName() == SqlTypeName.DOUBLE
                && (Family.of(from) == Family.INTEGER || Family.of(from) == Family.FLOATING);
        boolean toMidnight = Family.of(from) == Family.DATE && to.getSqlTypeName() == SqlTypeName.TIMESTAMP;
        boolean toDay = from.getSqlTypeName() == SqlTypeName.TIMESTAMP && Family.of(to) == Family.DATE;
        return toDouble || toMidnight || toDay ? value.map(operand -> Constants.cast(operand, to)) : Optional.empty();
    }

    /** Whether a cast neither rounds, cuts nor pads. The widest decimal that Calcite has stands for any number of digits. */
    private boolean keepsValues(RelDataType from, RelDataType to) {
        Family source = Family.of(from);
        return switch (Family.of(to)) {
            case INTEGER -> source == Family.INTEGER && to.getPrecision() >= from.getPrecision();
            case DECIMAL ->
                source.isExact()
                        && to.getScale() >= from.getScale()
                        && (to.getPrecision() - to.getScale() >= from.getPrecision() - from.getScale()
                                || to.getPrecision() == typeSystem.getMaxPrecision(SqlTypeName.DECIMAL));
            case TEXT ->
                source == Family.TEXT
                        && (to.getSqlTypeName() == SqlTypeName.VARCHAR
                                ? isAsLong(from, to)
                                : from.getSqlTypeName() == SqlTypeName.CHAR
                                        && from.getPrecision() == to.getPrecision());
            case OPAQUE ->
                source == Family.OPAQUE
                        && (to.getSqlTypeName() == SqlTypeName.UUID
                                ? from.getSqlTypeName() == SqlTypeName.UUID
                                : to.getSqlTypeName() == SqlTypeName.VARBINARY
                                        && from.getSqlTypeName() != SqlTypeName.UUID
                                        && isAsLong(from, to));
            case BOOLEAN, FLOATING, DATE, TIME, TIMESTAMP ->
                from.getSqlTypeName() == to.getSqlTypeName() && to.getPrecision() >= from.getPrecision();
            case FOREIGN -> false;
        };
    }

    private static boolean isAsLong(RelDataType from, RelDataType to) {
        return to.getPrecision() == RelDataType.PRECISION_NOT_SPECIFIED
                || (from.getPrecision() != RelDataType.PRECISION_NOT_SPECIFIED
                        && to.getPrecision() >= from.getPrecision());
    }

    private Optional<Sql> branches(RexCall call) {
        List<RexNode> operands = call.operands;
        int last = operands.size() - 1;
        boolean alike = IntStream.rangeClosed(0, last)
                .filter(i -> i % 2 == 1 || i == last)
                .allMatch(i -> isStoredAs(operands.get(i), call));
        return alike ? fill("CASE" + " WHEN %s THEN %s".repeat(last / 2) + " ELSE %s END", call) : Optional.empty();
    }

    /** Whether a branch's value becomes the result unchanged. */
    private boolean isStoredAs(RexNode branch, RexCall call) {
        return RexLiteral.isNullLiteral(branch) || keepsValues(branch.getType(), call.getType());
    }

    /** Calcite's LIKE has no escape character unless one is given, and its underscore does not match a line break. */
    private Optional<Sql> like(RexCall call) {
        boolean plain = call.getOperator().equals(SqlStdOperatorTable.LIKE)
                && call.operands.size() == 2
                && call.operands.get(1) instanceof RexLiteral pattern
                && !pattern.isNull()
                && !RexLiteral.stringValue(pattern).contains("_");
        return plain && takes(call, family -> family == Family.TEXT)
                ? fill("(%s LIKE %s ESCAPE '')", call)
                : Optional.empty();
    }

    private Optional<Sql> extract(RexCall call) {
        RexNode value = call.operands.get(1);
        SqlTypeName type = value.getType().getSqlTypeName();
        return call.operands.get(0) instanceof RexLiteral flag
                        && flag.getValue() instanceof TimeUnitRange field
                        && DATE_FIELDS.contains(field)
                        && (type == SqlTypeName.DATE || type == SqlTypeName.TIMESTAMP)
                ? write(value).map(date -> Sql.of("CAST(EXTRACT(" + field.name() + " FROM %s) AS BIGINT)", date))
                : Optional.empty();
    }

    private static boolean takes(RexCall call, Predicate<Family> families) {
        return call.operands.stream().allMatch(operand -> families.test(Family.of(operand.getType())));
    }

    private Optional<Sql> infix(String separator, RexCall call) {
        return write(call.operands).map(values -> Sql.of("(%s)", Sql.join(separator, values)));
    }

    private Optional<Sql> fill(String template, RexCall call) {
        return write(call.operands).map(values -> Sql.of(template, values.toArray(Sql[]::new)));
    }
}
