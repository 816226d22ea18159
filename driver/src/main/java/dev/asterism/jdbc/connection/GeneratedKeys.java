package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.text.ReturningClause;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A request for generated keys, by the names or the numbers of their columns. With neither, it asks for all columns.
 */
record GeneratedKeys(boolean wanted, List<String> names, List<Integer> numbers) {
    static final GeneratedKeys NONE = new GeneratedKeys(false, List.of(), List.of());

    static GeneratedKeys of(int flag) throws SQLException {
        if (flag != Statement.NO_GENERATED_KEYS && flag != Statement.RETURN_GENERATED_KEYS) {
            throw SqlErrors.invalidArgument(flag + " does not say whether to return generated keys");
        }
        return new GeneratedKeys(flag == Statement.RETURN_GENERATED_KEYS, List.of(), List.of());
    }

    static GeneratedKeys of(String @Nullable [] names) throws SQLException {
        if (names == null || names.length == 0) {
            return NONE;
        }
        if (Arrays.asList(names).contains(null)) {
            throw SqlErrors.invalidArgument("The name of a generated key is null");
        }
        return new GeneratedKeys(true, List.of(names), List.of());
    }

    static GeneratedKeys of(int @Nullable [] numbers) {
        return numbers == null || numbers.length == 0
                ? NONE
                : new GeneratedKeys(
                        true, List.of(), Arrays.stream(numbers).boxed().toList());
    }

    /** The text to run in a statement's place, whose rows are the keys; empty if it is to run as it is. */
    Optional<String> rewrite(String sql, Session session) throws SQLException {
        Optional<String> rewritten = wanted ? ReturningClause.addTo(sql, names) : Optional.empty();
        if (numbers.isEmpty() || rewritten.isEmpty() || rewritten.get().equals(sql)) {
            return rewritten;
        }
        List<ResultColumn> all = session.describe(rewritten.get()).columns();
        List<String> chosen = new ArrayList<>();
        for (int number : numbers) {
            chosen.add(
                    all.get(SqlErrors.checkIndex("column", number, all.size())).label());
        }
        return ReturningClause.addTo(sql, chosen);
    }
}
