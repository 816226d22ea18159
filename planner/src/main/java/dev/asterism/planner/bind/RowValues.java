package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.schema.Suggestions;
import dev.asterism.planner.syntax.FieldSelection;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.RowType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Binds rows as values: {@code (a, b)}, a table's whole row, and their fields. */
final class RowValues {
    private static final String CONSTRUCTOR = "row_of";

    private final ExpressionBinder expressions;
    private final Coercions coercions;

    RowValues(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.coercions = expressions.binding().coercions();
    }

    static Expression of(List<String> names, List<Expression> fields) {
        return new Call(CONSTRUCTOR, fields, new RowType(names, Expressions.types(fields)));
    }

    static Expression of(List<Expression> fields) {
        return of(RowType.of(Expressions.types(fields)).names(), fields);
    }

    /** The fields of a row; any other value is a row of one. */
    static List<Expression> fields(Expression value) {
        if (!(value.type() instanceof RowType type)) {
            return List.of(value);
        }
        if (value instanceof Call call && call.function().equals(CONSTRUCTOR)) {
            return call.operands();
        }
        return IntStream.range(0, type.fields().size())
                .<Expression>mapToObj(i -> new Call(
                        "field_of",
                        List.of(value, Terms.bigint(i)),
                        type.fields().get(i)))
                .toList();
    }

    /** The type in which a value leaves its statement: a row, or a value such as a {@code regclass}, does so as its text. */
    static DataType outside(DataType type) {
        if (ArrayType.elementOf(type) instanceof RowType || CatalogType.showsNames(type)) {
            return type instanceof ArrayType ? ArrayType.OF_TEXT : DataType.VARCHAR;
        }
        return type;
    }

    /** The values that {@code (a, t.*)} lists; any other expression is one. */
    List<Expression> listed(SqlNode node) {
        List<Expression> values = new ArrayList<>();
        for (SqlNode field : Trees.fields(node)) {
            Expression value = expressions.operand(field);
            boolean spreads = node.getKind() == SqlKind.ROW && field instanceof SqlIdentifier name && name.isStar();
            values.addAll(spreads ? fields(value) : List.of(value));
        }
        return values;
    }

    Expression constructor(SqlCall call) {
        return of(listed(call).stream()
                .map(field ->
                        field.type().kind() == TypeKind.NULL ? coercions.coerce(field, DataType.VARCHAR, call) : field)
                .toList());
    }

    /** The row that {@code t} or {@code t.*} means, here or in an enclosing query; null if there is no such table. */
    @Nullable
    Expression whole(SqlIdentifier name) {
        SqlIdentifier star = name.isStar() ? name : name.plusStar();
        for (Scope scope = expressions.scope(); scope != null; scope = scope.outer()) {
            Range range = star.names.size() > 1 ? scope.range(star) : null;
            if (range != null) {
                Scope owner = scope;
                Function<Field, Expression> read = field -> owner.equals(expressions.scope())
                        ? expressions.field(field, name)
                        : owner.fieldForSubquery(field, name);
                Expression row = of(
                        range.fields().stream().map(Field::name).toList(),
                        range.fields().stream().map(read).toList());
                Field marker = range.marker();
                return marker == null ? row : Terms.onlyIf(Terms.notNull(read.apply(marker)), row);
            }
        }
        return null;
    }

    Expression field(FieldSelection selection) {
        String name = selection.name();
        if (name == null) {
            throw Problems.unsupported("the fields of a row in this place", selection);
        }
        Expression row = expressions.operand(selection.row());
        if (!(row.type() instanceof RowType type)) {
            throw Problems.at(
                    SqlState.WRONG_OBJECT_TYPE, "a value of type %s has no fields".formatted(row.type()), selection);
        }
        int position = IntStream.range(0, type.names().size())
                .filter(i -> Names.same(type.names().get(i), name))
                .findFirst()
                .orElseThrow(
                        () -> Problems.at(SqlState.UNDEFINED_COLUMN, "the row has no field \"" + name + "\"", selection)
                                .withHint(Suggestions.offerColumn(name, type.names())));
        return fields(row).get(position);
    }

    /** A selection for each field of {@code (row).*}, as far as they are known before it is bound. */
    static List<FieldSelection> spread(FieldSelection star, Scope scope) {
        List<String> names = List.of();
        if (star.row() instanceof FunctionCall call && FunctionCatalog.returnsSet(call.name())) {
            names = FunctionCatalog.columnNames(call.name());
        } else if (star.row() instanceof SqlIdentifier name && !name.isStar()) {
            Field field = scope.find(name);
            Range range = field == null ? scope.range(name.plusStar()) : null;
            if (field != null && scope.reference(field.index()).type() instanceof RowType type) {
                names = type.names();
            } else if (range != null) {
                names = range.fields().stream().map(Field::name).toList();
            }
        }
        if (names.isEmpty()) {
            throw Problems.unsupported("listing the fields of this expression", star);
        }
        return names.stream()
                .map(name -> new FieldSelection(star.row(), name, star.getParserPosition()))
                .toList();
    }
}
