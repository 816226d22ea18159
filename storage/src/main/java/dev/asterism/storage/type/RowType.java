package dev.asterism.storage.type;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A row as a value, such as {@code (a, b)}. It exists only within a statement: clients and tables get its text. */
public record RowType(List<String> names, List<DataType> fields) implements DataType {
    /** A row whose fields are called f1, f2 and so on. */
    public static RowType of(List<DataType> fields) {
        return new RowType(
                IntStream.rangeClosed(1, fields.size()).mapToObj(i -> "f" + i).toList(), fields);
    }

    @Override
    public TypeKind kind() {
        return TypeKind.ROW;
    }

    @Override
    public int precision() {
        return 0;
    }

    @Override
    public int scale() {
        return 0;
    }

    @Override
    public Layout layout() {
        return Layout.BYTES;
    }

    @Override
    public List<DataType> parts() {
        return fields;
    }

    @Override
    public String toString() {
        return fields.stream().map(DataType::toString).collect(Collectors.joining(", ", "ROW(", ")"));
    }
}
