package dev.asterism.planner.syntax;

import com.google.protobuf.ByteString;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.type.DataType;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlBinaryStringLiteral;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Reads syntax trees. */
public final class Trees {
    private Trees() {}

    /** Visits nodes in the order of the text, without recursion. The visitor says whether to enter a node. */
    public static void walk(@Nullable SqlNode root, Predicate<SqlNode> visitor) {
        Deque<SqlNode> pending = new ArrayDeque<>();
        if (root != null) {
            pending.push(root);
        }
        while (!pending.isEmpty()) {
            SqlNode node = pending.pop();
            if (visitor.test(node)) {
                List<? extends @Nullable SqlNode> children = children(node);
                for (int i = children.size() - 1; i >= 0; i--) {
                    SqlNode child = children.get(i);
                    if (child != null) {
                        pending.push(child);
                    }
                }
            }
        }
    }

    private static List<? extends @Nullable SqlNode> children(SqlNode node) {
        if (node instanceof SqlNodeList list) {
            return list;
        }
        return node instanceof SqlCall call ? call.getOperandList() : List.of();
    }

    public static boolean isQuery(SqlNode node) {
        return node.isA(SqlKind.QUERY);
    }

    /** Whether a node is {@code *} or {@code table.*}, perhaps with {@code EXCLUDE} or {@code REPLACE}. */
    public static boolean isStar(SqlNode node) {
        return node instanceof EditedStar || (node instanceof SqlIdentifier name && name.isStar());
    }

    /** {@code SELECT * FROM from WHERE where}. */
    public static SqlSelect selectAll(@Nullable SqlNode from, @Nullable SqlNode where, SqlParserPos position) {
        SqlNodeList star = SqlNodeList.of(position, List.of(SqlIdentifier.star(position)));
        return new SqlSelect(position, null, star, from, where, null, null, null, null, null, null, null, null);
    }

    /** What an alias is given to, or the node itself if it has none. */
    public static SqlNode withoutAlias(SqlNode node) {
        return node.getKind() == SqlKind.AS ? ((SqlCall) node).operand(0) : node;
    }

    /** The fields of a row constructor; any other expression is a row of one. */
    public static List<SqlNode> fields(SqlNode node) {
        return node.getKind() == SqlKind.ROW ? ((SqlCall) node).getOperandList() : List.of(node);
    }

    /** A literal's value, in the narrowest type that PostgreSQL would give it. */
    public static TypedValue valueOf(SqlLiteral literal) {
        if (literal instanceof SqlNumericLiteral number) {
            return numberOf(number.getValueAs(BigDecimal.class), number.isExact());
        }
        if (literal instanceof SqlCharStringLiteral) {
            return new TypedValue(DataType.VARCHAR, literal.getValueAs(String.class));
        }
        if (literal instanceof SqlBinaryStringLiteral) {
            return new TypedValue(DataType.VARBINARY, ByteString.copyFrom(literal.getValueAs(byte[].class)));
        }
        return literal.getValue() instanceof Boolean truth
                ? new TypedValue(DataType.BOOLEAN, truth)
                : new TypedValue(DataType.NULL, null);
    }

    /** A number with a point or an exponent is a decimal of its own size, or a {@code NUMERIC} if it is long. */
    public static TypedValue numberOf(BigDecimal number, boolean plain) {
        int bits = number.unscaledValue().bitLength();
        if (plain && number.scale() == 0 && bits < Long.SIZE) {
            return new TypedValue(bits < Integer.SIZE ? DataType.INTEGER : DataType.BIGINT, number.longValue());
        }
        int scale = Math.max(number.scale(), 0);
        long digits = Math.max((long) number.precision() - number.scale(), 0) + scale;
        return digits > DataType.MAX_SHORT_PRECISION
                ? new TypedValue(DataType.NUMERIC, number)
                : new TypedValue(DataType.decimal((int) Math.max(digits, 1), scale), number.setScale(scale));
    }

    public static boolean contains(SqlNode root, Predicate<SqlNode> wanted) {
        return contains(root, wanted, true);
    }

    public static boolean containsOutsideSubqueries(SqlNode root, Predicate<SqlNode> wanted) {
        return contains(root, wanted, false);
    }

    private static boolean contains(SqlNode root, Predicate<SqlNode> wanted, boolean entersSubqueries) {
        List<SqlNode> found = new ArrayList<>();
        walk(root, node -> {
            if (wanted.test(node)) {
                found.add(node);
            }
            return found.isEmpty() && (entersSubqueries || !isQuery(node));
        });
        return !found.isEmpty();
    }

    /** Fails if an expression of a clause that takes no subquery has one. */
    public static void refuseSubquery(SqlNode expression, String clause) {
        if (contains(expression, Trees::isQuery)) {
            throw Problems.unsupported("a subquery in " + clause, expression);
        }
    }

    /** How often each name without a schema stands as a table, by the name folded. */
    public static Map<String, Integer> tableUses(SqlNode root) {
        Map<String, Integer> uses = new HashMap<>();
        for (SqlNode table : tables(root)) {
            if (withoutAlias(table) instanceof SqlIdentifier use && use.isSimple()) {
                uses.merge(Catalog.fold(use.getSimple()), 1, Integer::sum);
            }
        }
        return uses;
    }

    /** All that stands as a table in a statement, with its alias if it has one. */
    public static List<SqlNode> tables(SqlNode root) {
        List<SqlNode> tables = new ArrayList<>();
        walk(root, node -> {
            if (node instanceof SqlSelect select && select.getFrom() != null) {
                tables.add(select.getFrom());
            } else if (node instanceof SqlJoin join) {
                tables.addAll(List.of(join.getLeft(), join.getRight()));
            } else if (node instanceof TableClause clause) {
                tables.add(clause.table());
            } else if (node.getKind() == SqlKind.EXPLICIT_TABLE) {
                tables.add(((SqlCall) node).operand(0));
            }
            return true;
        });
        return tables;
    }
}
