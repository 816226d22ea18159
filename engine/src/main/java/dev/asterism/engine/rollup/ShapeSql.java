package dev.asterism.engine.rollup;

import dev.asterism.executor.explain.ExpressionPrinter;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.scalar.text.Texts;
import dev.asterism.planner.rollup.Measure;
import dev.asterism.planner.rollup.RollupShape;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Writes the parts of a rollup's shape as SQL. */
final class ShapeSql {
    private final RollupShape shape;
    private final List<String> aliases;

    /** The text of each channel: the shape's columns, and then the pieces that are spelled here. */
    private final List<String> texts = new ArrayList<>();

    private final ExpressionPrinter printer = new ExpressionPrinter(texts);

    ShapeSql(RollupShape shape, List<String> aliases) {
        this.shape = shape;
        this.aliases = aliases;
        shape.columns()
                .forEach(source -> texts.add(quote(aliases.get(source.table())) + "."
                        + quote(source.column().name())));
    }

    static String quote(String name) {
        return Texts.quoteIdentifier(name);
    }

    String table(int place) {
        TableDefinition table = shape.tables().get(place).definition();
        String alias = aliases.get(place);
        return quote(table.schema()) + "." + quote(table.name())
                + (alias.equals(table.name()) ? "" : " AS " + quote(alias));
    }

    String of(Measure measure) {
        if (measure.equals(Measure.ROWS)) {
            return "count(*)";
        }
        return (measure.kind() == Measure.Kind.SQUARES
                        ? "var_pop"
                        : measure.call().function()) + "(" + of(measure.argument()) + ")";
    }

    String of(Expression expression) {
        return printer.print(spelled(expression));
    }

    /** Puts a channel in the place of each piece that a plan shows otherwise than SQL writes it. */
    private Expression spelled(Expression expression) {
        List<Expression> operands = expression.operands();
        String text;
        if (expression instanceof Literal literal
                && literal.value() != null
                && isTyped(literal.type().kind())) {
            text = "CAST(%s AS %s)".formatted(printer.print(literal), literal.type());
        } else if (expression instanceof In in) {
            text = "((%s) IN (%s))"
                    .formatted(
                            of(in.value()),
                            in.candidates().stream().map(this::of).collect(Collectors.joining(", ")));
        } else if (expression instanceof Call call && call.function().equals("negate")) {
            text = "(-(%s))".formatted(of(operands.get(0)));
        } else if (expression instanceof Call call && call.function().equals("extract")) {
            text = "extract(%s FROM %s)".formatted(of(operands.get(0)), of(operands.get(1)));
        } else {
            return expression.withOperands(operands.stream().map(this::spelled).toList());
        }
        texts.add(text);
        return new Column(texts.size() - 1, expression.type());
    }

    private static boolean isTyped(TypeKind kind) {
        return !kind.isText() && !kind.isInteger() && kind != TypeKind.BOOLEAN;
    }
}
