package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.text.ReturningClause;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A request for generated keys.
 *
 * @param columns the names of those wanted; none stands for all
 */
record GeneratedKeys(boolean wanted, List<String> columns) {
    static final GeneratedKeys NONE = new GeneratedKeys(false, List.of());

    static GeneratedKeys of(int flag) throws SQLException {
        if (flag != Statement.NO_GENERATED_KEYS && flag != Statement.RETURN_GENERATED_KEYS) {
            throw SqlErrors.invalidArgument(flag + " does not say whether to return generated keys");
        }
        return new GeneratedKeys(flag == Statement.RETURN_GENERATED_KEYS, List.of());
    }

    static GeneratedKeys of(String @Nullable [] names) throws SQLException {
        if (names == null || names.length == 0) {
            return NONE;
        }
        if (Arrays.asList(names).contains(null)) {
            throw SqlErrors.invalidArgument("The name of a generated key is null");
        }
        return new GeneratedKeys(true, List.of(names));
    }

    static GeneratedKeys of(int @Nullable [] numbers) throws SQLException {
        if (numbers == null || numbers.length == 0) {
            return NONE;
        }
        throw SqlErrors.unsupported("Asking for generated keys by column number");
    }

    /** The text to run in a statement's place, whose rows are the keys; empty if it is to run as it is. */
    Optional<String> rewrite(String sql) {
        return wanted ? ReturningClause.addTo(sql, columns) : Optional.empty();
    }
}
