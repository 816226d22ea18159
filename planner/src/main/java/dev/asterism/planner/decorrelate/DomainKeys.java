package dev.asterism.planner.decorrelate;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.KeyForm;
import java.util.List;

/**
 * How a domain holds an outer value. Values such as {@code '1 month'} and {@code '30 days'}, or the two zeros, are equal
 * but behave differently. A domain holds their bits, so that it keeps them apart.
 */
final class DomainKeys {
    private DomainKeys() {}

    static List<Expression> of(List<Column> references) {
        return references.stream().map(DomainKeys::of).toList();
    }

    private static Expression of(Column reference) {
        return switch (reference.type().kind()) {
            case REAL, DOUBLE -> new Call("bits", List.of(reference), DataType.BIGINT);
            default ->
                KeyForm.isPlain(reference.type())
                        ? reference
                        : new Call("bits", List.of(reference), KeyForm.plainType(reference.type()));
        };
    }

    /** The value of a type that a key stands for. */
    static Expression value(Expression key, DataType type) {
        return switch (type.kind()) {
            case REAL -> new Call("real_of_bits", List.of(key), type);
            case DOUBLE -> new Call("double_of_bits", List.of(key), type);
            default ->
                KeyForm.isPlain(type)
                        ? key
                        : new Call("of_bits", List.of(key, new Expression.Literal(null, type)), type);
        };
    }
}
