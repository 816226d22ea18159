package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.storage.type.DataType;
import java.io.Serializable;
import java.util.List;

/** A set-returning function, by the name and the signature that the function catalog resolved. */
public record SetCall(String function, List<Expression> arguments, List<DataType> columns) implements Serializable {
    /** The call as the catalog takes it, with the type of its first column. */
    public Call asCall() {
        return new Call(function, arguments, columns.get(0));
    }
}
