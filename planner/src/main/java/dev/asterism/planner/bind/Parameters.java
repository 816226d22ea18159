package dev.asterism.planner.bind;

import dev.asterism.planner.statement.TextReading;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The types of a statement's parameters: as given, or else as their places ask. */
public final class Parameters {
    private final List<DataType> given;
    private final List<DataType> inferred;
    private final Set<TextReading> readings = new LinkedHashSet<>();

    /** A parameter beyond those given is of no known type. */
    public Parameters(int count, List<TypedValue> values) {
        this.given = IntStream.range(0, count)
                .mapToObj(i -> i < values.size() ? values.get(i).type() : DataType.NULL)
                .toList();
        this.inferred = new ArrayList<>(given);
    }

    public static Parameters none() {
        return new Parameters(0, List.of());
    }

    int count() {
        return given.size();
    }

    DataType given(int index) {
        return given.get(index);
    }

    /** Of several uses of a numbered parameter, the first that asks for a type decides. */
    void infer(int index, DataType type) {
        if (inferred.get(index).kind() == TypeKind.NULL) {
            inferred.set(index, type);
        }
    }

    /** One type for each parameter; text where nothing decided. */
    public List<DataType> types() {
        return inferred.stream()
                .map(type -> type.kind() == TypeKind.NULL ? DataType.VARCHAR : type)
                .toList();
    }

    void noteReading(TextReading reading) {
        readings.add(reading);
    }

    public List<TextReading> readings() {
        return List.copyOf(readings);
    }
}
