package dev.asterism.storage.type;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/**
 * The name of an enum or a domain, as a statement wrote it. The binder replaces it with the type itself. A place that does
 * not, and so takes only the built-in types, fails as soon as it asks what the type is.
 *
 * @param schema null if none was written
 * @param line with {@code column}, where the name starts in the statement
 */
public record TypeReference(@Nullable String schema, String name, int line, int column) implements DataType {
    @Override
    public TypeKind kind() {
        throw new AsterismException(
                SqlState.UNDEFINED_OBJECT,
                "type \"%s\" does not exist, or is no built-in type, which this place needs".formatted(this));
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
        return kind().layout();
    }

    @Override
    public String toString() {
        return schema == null ? name : schema + "." + name;
    }
}
