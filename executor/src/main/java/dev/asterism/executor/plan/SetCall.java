package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.storage.type.DataType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set-returning function, by the name and the signature that the function catalog resolved.
 *
 * @param concealedIn as in a {@link Call}
 */
public record SetCall(
        String function,
        List<Expression> arguments,
        List<DataType> columns,
        @Nullable String concealedIn) implements Serializable {
    public SetCall(String function, List<Expression> arguments, List<DataType> columns) {
        this(function, arguments, columns, null);
    }

    /** The call as the catalog takes it, with the type of its first column. */
    public Call asCall() {
        return new Call(function, arguments, columns.get(0));
    }
}
