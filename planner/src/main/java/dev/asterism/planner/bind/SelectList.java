package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.planner.syntax.EditedStar;
import dev.asterism.planner.syntax.FieldSelection;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/** The outputs of a {@code SELECT}, with its stars expanded. */
final class SelectList {
    private final List<Item> items = new ArrayList<>();
    private final NameIndex<Item> byLabel = new NameIndex<>(items, Item::label);

    /**
     * One output.
     *
     * @param field the column that it is, if it came of a star
     */
    record Item(String label, SqlNode expression, @Nullable Field field) {
        Expression operand(ExpressionBinder binder) {
            return field == null ? binder.operand(expression) : binder.field(field, expression);
        }

        /** Whether nobody chose the size of its type. */
        boolean isComputed(Scope scope) {
            Field column = column(scope);
            return column != null ? column.computed() : !(expression instanceof TypeCast);
        }

        /** The column of the scope that it is, if it is one. */
        @Nullable
        Field column(Scope scope) {
            return field == null && expression instanceof SqlIdentifier name ? scope.find(name) : field;
        }
    }

    SelectList(List<SqlNode> written, Scope scope) {
        for (SqlNode node : written) {
            if (node.getKind() == SqlKind.AS) {
                SqlCall aliased = (SqlCall) node;
                items.add(new Item(aliased.<SqlIdentifier>operand(1).getSimple(), aliased.operand(0), null));
            } else if (node instanceof EditedStar edited) {
                items.addAll(StarEdits.apply(edited, expand(edited.star, scope), scope));
            } else if (node instanceof FieldSelection star && star.name() == null) {
                RowValues.spread(star, scope).forEach(field -> items.add(new Item(Labels.of(field), field, null)));
            } else if (node instanceof SqlIdentifier star && star.isStar()) {
                expand(star, scope).forEach(field -> items.add(new Item(field.name(), star, field)));
            } else {
                Field column = node instanceof SqlIdentifier name ? scope.find(name) : null;
                items.add(new Item(column == null ? Labels.of(node) : column.name(), node, null));
            }
        }
        if (items.isEmpty() && !written.isEmpty()) {
            throw Problems.syntax("EXCLUDE leaves no column", written.get(0));
        }
    }

    private static List<Field> expand(SqlIdentifier star, Scope scope) {
        if (star.names.size() == 1) {
            if (scope.from().fields().isEmpty()) {
                throw Problems.syntax("SELECT * needs a table", star);
            }
            return scope.listed(star, scope.from().fields());
        }
        Range range = scope.range(star);
        if (range == null) {
            for (Scope outer = scope.outer(); outer != null; outer = outer.outer()) {
                if (outer.range(star) != null) {
                    throw Problems.unsupported("a star of an enclosing query's table", star);
                }
            }
            throw scope.unresolved(star);
        }
        return scope.listed(star, range.fields());
    }

    List<Item> items() {
        return items;
    }

    /** The position of the output that is written as an expression with a subquery is; negative if there is none. */
    int positionOfSubquery(SqlNode expression) {
        return Trees.contains(expression, Trees::isQuery)
                ? IntStream.range(0, items.size())
                        .filter(i -> items.get(i).expression().equalsDeep(expression, Litmus.IGNORE))
                        .findFirst()
                        .orElse(-1)
                : -1;
    }

    /** Whether a star lists a column. */
    boolean lists(Field field) {
        return items.stream()
                .anyMatch(item -> item.field() != null && item.field().index() == field.index());
    }

    /** The output that a key of some clause means by its position or its name; null if it is an expression. */
    @Nullable
    Item referredTo(SqlNode key, Scope scope, String clause) {
        if (!(key instanceof SqlNumericLiteral number)) {
            return key instanceof SqlIdentifier name ? named(name, scope) : null;
        }
        if (!(Trees.valueOf(number).value() instanceof Long position)) {
            throw Problems.syntax("a position in " + clause + " must be an integer", key);
        }
        if (position < 1 || position > items.size()) {
            throw Problems.at(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    clause + " position " + position + " is not in the select list",
                    key);
        }
        return items.get(position.intValue() - 1);
    }

    /** The output of a name. Several may have it if they are the same expression. */
    @Nullable
    Item named(SqlIdentifier name, Scope scope) {
        Item found = null;
        for (Item item : name.isSimple() ? byLabel.find(name.getSimple()) : List.<Item>of()) {
            if (found != null && !same(found, item, scope)) {
                throw Problems.at(SqlState.AMBIGUOUS_COLUMN, "the output name \"" + name + "\" is ambiguous", name);
            }
            found = found == null ? item : found;
        }
        return found;
    }

    private static boolean same(Item first, Item second, Scope scope) {
        Field firstColumn = first.column(scope);
        Field secondColumn = second.column(scope);
        return (firstColumn != null && secondColumn != null)
                ? firstColumn.index() == secondColumn.index()
                : first.expression().equalsDeep(second.expression(), Litmus.IGNORE);
    }
}
