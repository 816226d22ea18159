package dev.asterism.planner.parser;

import dev.asterism.planner.schema.FileRelations;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Operators;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.TableFunctions;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.NumericBytes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds syntax trees for the grammar. A call's position is its operator's, which is where an error points. */
final class Nodes {
    private static final Set<String> TAKE_A_UNIT = Set.of("timestampadd", "timestampdiff", "dateadd", "datediff");
    private static final Set<String> CODE_POINT_COLLATIONS = Set.of("c", "posix", "ucs_basic", "default");
    private static final int MAX_NUMBER_LENGTH = 1000;
    private static final Pattern HUGE_EXPONENT = Pattern.compile("[eE][-+]?0*+\\d{7}");

    private Nodes() {}

    static SqlCall call(SqlOperator operator, SqlParserPos position, SqlNode... operands) {
        return new SqlBasicCall(operator, List.of(operands), position);
    }

    static SqlNode not(SqlNode operand, SqlParserPos position) {
        return call(Operators.NOT, position, operand);
    }

    static List<SqlNode> listOf(SqlNode first) {
        List<SqlNode> list = new ArrayList<>();
        list.add(first);
        return list;
    }

    static SqlNode with(@Nullable SqlNodeList with, SqlNode query) {
        return with == null ? query : new SqlWith(with.getParserPosition(), with, query);
    }

    /** One name from its parts, of which the last may be an asterisk. */
    static SqlIdentifier compound(List<SqlIdentifier> parts) {
        List<String> names = new ArrayList<>();
        List<SqlParserPos> positions = new ArrayList<>();
        for (SqlIdentifier part : parts) {
            names.add(part.names.get(0));
            positions.add(part.getParserPosition());
        }
        return new SqlIdentifier(names, null, SqlParserPos.sum(positions), positions);
    }

    /** {@code IN}, of a query or of a list. */
    static SqlNode membership(SqlOperator operator, SqlParserPos position, SqlNode value, SqlNodeList candidates) {
        boolean query = candidates.size() == 1 && Trees.isQuery(candidates.get(0));
        return call(operator, position, value, query ? candidates.get(0) : candidates);
    }

    /** {@code ~} and its kin; a doubled tilde is {@code LIKE}. */
    static SqlNode match(String symbol, SqlParserPos position, SqlNode text, SqlNode pattern) {
        if (symbol.startsWith("!")) {
            return not(match(symbol.substring(1), position, text, pattern), position);
        }
        return FunctionCall.of(matchFunction(symbol), position, text, pattern);
    }

    static String matchFunction(String symbol) {
        return symbol.equals("~~") ? "like" : symbol.equals("~~*") ? "ilike" : symbol;
    }

    /** {@code EXISTS} reads no column, so its query needs none. */
    static SqlNode exists(SqlNode query, SqlParserPos position) {
        if (query instanceof SqlSelect select && select.getSelectList().isEmpty()) {
            select.setSelectList(SqlNodeList.of(position, List.of(SqlLiteral.createBoolean(true, position))));
        }
        return call(Operators.EXISTS, position, query);
    }

    static SqlNode overlaps(SqlParserPos position, SqlNode left, SqlNode right) {
        if (Trees.fields(left).size() != 2 || Trees.fields(right).size() != 2) {
            throw Problems.syntax("each side of OVERLAPS needs two values", position);
        }
        return FunctionCall.of(
                "overlaps",
                position,
                Stream.of(left, right)
                        .flatMap(side -> Trees.fields(side).stream())
                        .toList());
    }

    /** A sign is part of a number, so that the smallest integer is an integer. */
    static SqlNode negate(SqlNode operand, SqlParserPos position) {
        SqlParserPos end = operand.getParserPosition();
        boolean adjacent =
                end.getLineNum() == position.getLineNum() && end.getColumnNum() == position.getColumnNum() + 1;
        return adjacent && operand instanceof SqlNumericLiteral number
                ? SqlLiteral.createNegative(number, position.plus(end))
                : FunctionCall.of("negate", position, operand);
    }

    static SqlNode plus(SqlNode operand, SqlParserPos position) {
        return operand instanceof SqlNumericLiteral ? operand : call(Operators.UNARY_PLUS, position, operand);
    }

    static SqlNode number(String digits, SqlParserPos position) {
        boolean exponent = digits.indexOf('e') >= 0 || digits.indexOf('E') >= 0;
        if (digits.length() > MAX_NUMBER_LENGTH
                || (exponent && (HUGE_EXPONENT.matcher(digits).find() || !NumericBytes.fits(new BigDecimal(digits))))) {
            throw Problems.at(SqlState.NUMERIC_OUT_OF_RANGE, "the number is out of range", position);
        }
        return exponent || digits.endsWith(".")
                ? SqlLiteral.createApproxNumeric(digits, position)
                : SqlLiteral.createExactNumeric(digits, position);
    }

    static int size(String digits, SqlParserPos position) {
        try {
            return Integer.parseInt(digits);
        } catch (NumberFormatException e) {
            throw Problems.syntax("syntax error: the size is too large", position);
        }
    }

    static long wholeNumber(SqlNode node) {
        if (node instanceof SqlNumericLiteral number && Trees.valueOf(number).value() instanceof Long value) {
            return value;
        }
        throw Problems.syntax("syntax error: an integer must stand here", node);
    }

    static boolean readsFiles(String function) {
        return FileRelations.isFunction(function);
    }

    static SqlNode tableFunctions(List<SqlNode> written, boolean numbered, SqlParserPos position) {
        List<FunctionCall> calls = new ArrayList<>();
        for (SqlNode node : written) {
            if (!(node instanceof FunctionCall call)) {
                throw Problems.syntax("syntax error: a function must stand here", node);
            }
            if (readsFiles(call.name())) {
                throw Problems.unsupported(call.name() + " with ORDINALITY or ROWS FROM", call);
            }
            calls.add(call);
        }
        return new TableFunctions(calls, numbered, position);
    }

    /** The query for some columns of a table, or for all. */
    static SqlNode selectFrom(SqlIdentifier table, @Nullable SqlNodeList columns) {
        SqlParserPos position = table.getParserPosition();
        SqlNodeList items = columns == null ? SqlNodeList.of(SqlIdentifier.star(position)) : columns;
        return new SqlSelect(position, null, items, table, null, null, null, null, null, null, null, null, null);
    }

    static SqlNode selectValues(SqlParserPos position, List<SqlNode> values) {
        SqlNodeList items = new SqlNodeList(values, position);
        return new SqlSelect(position, null, items, null, null, null, null, null, null, null, null, null, null);
    }

    static SqlLiteral text(String text, SqlParserPos position) {
        return SqlLiteral.createCharString(text, position);
    }

    static SqlNode parenthesized(SqlNodeList contents, SqlParserPos position) {
        return contents.size() == 1 ? contents.get(0) : new SqlBasicCall(Operators.ROW, contents, position);
    }

    static SqlNode alias(SqlNode node, SqlIdentifier name, SqlNodeList columns) {
        List<SqlNode> operands = new ArrayList<>(List.of(node, name));
        operands.addAll(columns);
        return new SqlBasicCall(Operators.AS, operands, node.getParserPosition());
    }

    static SqlNode product(SqlNode left, SqlNode right) {
        return join(left, false, JoinType.CROSS.symbol(right.getParserPosition()), right, JoinConditionType.NONE, null);
    }

    /** The type of a join that has {@code ASOF} before it. */
    static SqlLiteral asof(SqlLiteral written) {
        JoinType type = written.getValueAs(JoinType.class);
        if (type != JoinType.INNER && type != JoinType.LEFT) {
            throw Problems.unsupported("ASOF " + type + " JOIN", written);
        }
        return (type == JoinType.LEFT ? JoinType.LEFT_ASOF : JoinType.ASOF).symbol(written.getParserPosition());
    }

    static SqlNode join(
            SqlNode left,
            boolean natural,
            SqlLiteral type,
            SqlNode right,
            JoinConditionType form,
            @Nullable SqlNode condition) {
        SqlParserPos position = type.getParserPosition();
        return new SqlJoin(
                position,
                left,
                SqlLiteral.createBoolean(natural, position),
                type,
                right,
                form.symbol(position),
                condition);
    }

    static String functionName(SqlIdentifier name) {
        boolean builtIn = name.names.size() == 2 && name.names.get(0).equalsIgnoreCase("pg_catalog");
        return builtIn ? name.names.get(1) : String.join(".", name.names);
    }

    /** Reads the unit of {@code TIMESTAMPADD(DAY, ...)} and its kin, which is a bare word and not a column. */
    static List<SqlNode> withUnitAsText(String function, List<SqlNode> arguments) {
        if (arguments.size() == 3
                && arguments.get(0) instanceof SqlIdentifier unit
                && unit.isSimple()
                && TAKE_A_UNIT.contains(function.toLowerCase(Locale.ROOT))) {
            String name = unit.getSimple().toLowerCase(Locale.ROOT).replaceFirst("^sql_tsi_", "");
            return List.of(text(name, unit.getParserPosition()), arguments.get(1), arguments.get(2));
        }
        return arguments;
    }

    /** {@code CURRENT_TIMESTAMP} and its kin. The precision is negative when there is none. */
    static SqlNode contextValue(String word, int precision, SqlParserPos position) {
        FunctionCall call = FunctionCall.of(word, position);
        if (precision < 0) {
            return call;
        }
        String type = switch (call.name()) {
            case "current_timestamp" -> "timestamptz";
            case "localtimestamp" -> "timestamp";
            case "current_time", "localtime" -> "time";
            default -> throw Problems.syntax(word + " takes no precision", position);
        };
        return new TypeCast(call, TypeNames.resolve(null, type, List.of(precision), position), position);
    }

    static void checkCollation(SqlIdentifier name) {
        String collation = Names.last(name);
        if (!CODE_POINT_COLLATIONS.contains(collation.toLowerCase(Locale.ROOT))) {
            throw Problems.unsupported("the collation " + collation, name);
        }
    }
}
