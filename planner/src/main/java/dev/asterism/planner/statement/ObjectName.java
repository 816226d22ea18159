package dev.asterism.planner.statement;

import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The name of any object, as written. A function's may have the types of its parameters. */
public record ObjectName(QualifiedName name, @Nullable List<DataType> parameters) {
    public ObjectName(QualifiedName name) {
        this(name, null);
    }

    @Override
    public String toString() {
        return parameters == null
                ? name.toString()
                : parameters.stream().map(DataType::toString).collect(Collectors.joining(", ", name + "(", ")"));
    }
}
