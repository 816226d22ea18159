package dev.asterism.executor.kernel;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.storage.type.DataType;
import java.time.ZoneId;
import java.util.List;

/** The types and the run that a kernel is made for. */
public record Binding(List<DataType> parameters, DataType result, EvaluationContext context) {
    public DataType parameter(int index) {
        return parameters.get(index);
    }

    public ZoneId zone() {
        return context.timeZone();
    }
}
