package dev.asterism.planner.bind;

import dev.asterism.planner.syntax.FieldSelection;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeReference;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlCase;
import org.jspecify.annotations.Nullable;

/** Names an output that has no alias, as PostgreSQL does. */
final class Labels {
    private static final String NAMELESS = "?column?";

    /** Functions that are written as operators. */
    private static final Set<String> OPERATORS = Set.of("negate", "bitnot", "like", "ilike", "similar_to", "is_json");

    private Labels() {}

    static String of(SqlNode expression) {
        TypeCast tried = TryCasts.in(expression);
        if (tried != null) {
            return of(tried);
        }
        String name = ownName(expression);
        if (name != null) {
            return name;
        }
        if (expression instanceof TypeCast cast) {
            return typeName(ArrayType.elementOf(cast.type()));
        }
        return expression instanceof SqlCase ? "case" : NAMELESS;
    }

    /** A name that survives a cast. */
    private static @Nullable String ownName(SqlNode expression) {
        if (expression instanceof SqlIdentifier name) {
            return Names.last(name);
        }
        if (expression instanceof FieldSelection field) {
            return field.name();
        }
        if (expression instanceof FunctionCall call
                && ArrayBinder.PARTS.contains(call.name())
                && !call.arguments().isEmpty()) {
            return ownName(call.arguments().get(0));
        }
        if (expression instanceof FunctionCall call) {
            return Character.isLetter(call.name().charAt(0))
                            && !OPERATORS.contains(call.name())
                            && !call.name().contains(" ")
                    ? call.qualifiedName().name()
                    : null;
        }
        if (expression instanceof TypeCast cast) {
            return ownName(cast.operand());
        }
        if (expression instanceof SqlCase choice && choice.getElseOperand() != null) {
            return ownName(choice.getElseOperand());
        }
        if (expression instanceof SqlWith with) {
            return ownName(with.body);
        }
        if (expression.isA(SqlKind.SET_QUERY)) {
            return ownName(((SqlCall) expression).operand(0));
        }
        if (expression instanceof SqlOrderBy ordered) {
            return ownName(ordered.query);
        }
        if (expression instanceof SqlSelect select && !select.getSelectList().isEmpty()) {
            SqlNode first = select.getSelectList().get(0);
            boolean star = first instanceof SqlIdentifier name && name.isStar();
            return star ? null : of(first.getKind() == SqlKind.AS ? ((SqlCall) first).operand(1) : first);
        }
        return switch (expression.getKind()) {
            case EXISTS -> "exists";
            case ROW -> "row";
            case ARRAY_VALUE_CONSTRUCTOR, ARRAY_QUERY_CONSTRUCTOR -> "array";
            default -> null;
        };
    }

    private static String typeName(DataType type) {
        if (ArrayType.elementOf(type) instanceof TypeReference reference) {
            return reference.name();
        }
        if (type instanceof CatalogType own) {
            return own.shortName();
        }
        return type.equals(DataType.VARCHAR) ? "text" : type.kind().shortName();
    }
}
