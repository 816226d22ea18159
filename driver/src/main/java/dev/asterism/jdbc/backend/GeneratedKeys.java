package dev.asterism.jdbc.backend;

import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request for generated keys, by the names or the numbers of their columns. With neither, it asks for all columns.
 * A statement that changes rows then returns them; one that has {@code RETURNING} of its own returns that.
 */
public record GeneratedKeys(boolean wanted, List<String> names, List<Integer> numbers) {
    public static final GeneratedKeys NONE = new GeneratedKeys(false, List.of(), List.of());

    public static GeneratedKeys of(int flag) throws SQLException {
        if (flag != Statement.NO_GENERATED_KEYS && flag != Statement.RETURN_GENERATED_KEYS) {
            throw SqlErrors.invalidArgument(flag + " does not say whether to return generated keys");
        }
        return new GeneratedKeys(flag == Statement.RETURN_GENERATED_KEYS, List.of(), List.of());
    }

    public static GeneratedKeys of(String @Nullable [] names) throws SQLException {
        if (names == null || names.length == 0) {
            return NONE;
        }
        if (Arrays.asList(names).contains(null)) {
            throw SqlErrors.invalidArgument("The name of a generated key is null");
        }
        return new GeneratedKeys(true, List.of(names), List.of());
    }

    public static GeneratedKeys of(int @Nullable [] numbers) {
        return numbers == null || numbers.length == 0
                ? NONE
                : new GeneratedKeys(
                        true, List.of(), Arrays.stream(numbers).boxed().toList());
    }
}
