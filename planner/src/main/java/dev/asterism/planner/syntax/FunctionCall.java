package dev.asterism.planner.syntax;

import dev.asterism.planner.statement.QualifiedName;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** A call of a function, an operator or an aggregate, by its name in lower case. */
public final class FunctionCall extends SqlCall {
    /** What a call may say besides its arguments. */
    public enum Modifier {
        /** {@code COUNT(*)}. */
        STAR,
        DISTINCT,
        /** The order was given by {@code WITHIN GROUP}. */
        WITHIN_GROUP,
        IGNORE_NULLS
    }

    private final String name;
    private final SqlNodeList arguments;
    private final Set<Modifier> modifiers;
    private final SqlNodeList order;
    private final @Nullable SqlNode filter;
    private final @Nullable SqlNode window;
    private final SqlOperator operator;

    public FunctionCall(
            String name,
            List<SqlNode> arguments,
            Collection<Modifier> modifiers,
            SqlNodeList order,
            @Nullable SqlNode filter,
            @Nullable SqlNode window,
            SqlParserPos position) {
        super(position);
        this.name = name.toLowerCase(Locale.ROOT);
        this.arguments = new SqlNodeList(arguments, position);
        this.modifiers = new TreeSet<>(modifiers);
        this.order = order;
        this.filter = filter;
        this.window = window;
        this.operator = new SqlSpecialOperator(
                modifiers.isEmpty() ? this.name : this.name + this.modifiers, SqlKind.OTHER_FUNCTION);
    }

    public static FunctionCall of(String name, SqlParserPos position, List<SqlNode> arguments) {
        return new FunctionCall(name, arguments, List.of(), SqlNodeList.EMPTY, null, null, position);
    }

    public static FunctionCall of(String name, SqlParserPos position, SqlNode... arguments) {
        return of(name, position, List.of(arguments));
    }

    public String name() {
        return name;
    }

    /** The name, apart from any schema that it was written with. */
    public QualifiedName qualifiedName() {
        int dot = name.lastIndexOf('.');
        return dot <= 0
                ? new QualifiedName(null, name)
                : new QualifiedName(
                        name.substring(0, dot).replaceFirst("^" + Names.CATALOG + "\\.", ""), name.substring(dot + 1));
    }

    public List<SqlNode> arguments() {
        return arguments;
    }

    public boolean has(Modifier modifier) {
        return modifiers.contains(modifier);
    }

    public List<SqlNode> order() {
        return order;
    }

    public @Nullable SqlNode filter() {
        return filter;
    }

    /** What follows {@code OVER}: a window, or the name of one. */
    public @Nullable SqlNode window() {
        return window;
    }

    public static boolean hasWindow(SqlNode node) {
        return node instanceof FunctionCall call && call.window != null;
    }

    /** Whether the call has arguments and nothing else. */
    public boolean isPlain() {
        return modifiers.isEmpty() && order.isEmpty() && filter == null && window == null;
    }

    @Override
    public SqlOperator getOperator() {
        return operator;
    }

    @Override
    public List<SqlNode> getOperandList() {
        return List.of(
                arguments,
                order,
                filter == null ? SqlNodeList.EMPTY : filter,
                window == null ? SqlNodeList.EMPTY : window);
    }
}
