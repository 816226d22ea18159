package dev.asterism.executor.function;

import dev.asterism.storage.type.DataType;
import java.util.List;

/** A function as resolved for some arguments. Callers cast each argument to its parameter's type. */
public record Signature(String name, List<DataType> parameters, DataType result) {}
