package dev.asterism.compat.generator;

import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.oracle.Outcome;
import dev.asterism.compat.setup.Target;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One dataset, loaded into the product and the oracles. The oracles have faults of their own, so where the first
 * disagrees with the product the next is asked, and the product fails unless one of them agrees with it.
 */
final class Jury implements AutoCloseable {
    private static final Pattern PARAMETER = Pattern.compile(Pattern.quote(Draft.PARAMETER_MARK) + "(\\d+)");

    private static final Pattern COMPARED_DIGIT = Pattern.compile("(?<=[<=>] )\\d\\b");

    /** Opens an empty database of the product. */
    interface Product {
        Target open() throws SQLException, IOException;

        default List<String> statementsOf(Dataset dataset) {
            return dataset.statements();
        }
    }

    /**
     * @param agreeing the oracle that gave the product's answer
     * @param dissent what the oracles asked before it gave
     */
    record Verdict(Outcome product, @Nullable Oracle agreeing, Map<Oracle, Outcome> dissent) {
        /** An internal error is a failure even when no oracle answered. */
        boolean isFailure() {
            return product.isInternalError() || (agreeing == null && !dissent.isEmpty());
        }

        String kind() {
            return product.failed() ? Findings.kindOf(product.error()) : Findings.WRONG_ANSWER;
        }
    }

    private final Dataset dataset;
    private final List<Oracle> oracles;
    private final Target product;
    private final Map<Oracle, Connection> connections = new EnumMap<>(Oracle.class);

    Jury(Dataset dataset, Product product, List<Oracle> oracles) throws SQLException, IOException {
        this.dataset = dataset;
        this.oracles = oracles;
        this.product = product.open();
        for (String sql : product.statementsOf(dataset)) {
            execute(this.product.connection(), sql);
            this.product.executed(sql);
        }
    }

    Verdict judge(Case query) throws SQLException {
        // The same text with other values first, so that the query meets a cached plan.
        String sibling = COMPARED_DIGIT.matcher(query.sql()).replaceAll("4").replace("= 'a'", "= 'b'");
        if (!sibling.equals(query.sql())) {
            Outcome first = runOnProduct(sibling);
            if (first.isInternalError()) {
                return new Verdict(first, null, Map.of());
            }
        }
        Outcome actual = runOnProduct(query.sql());
        Map<Oracle, Outcome> dissent = new LinkedHashMap<>();
        for (Oracle oracle : oracles) {
            if (!query.isKnownTo(oracle) || query.meetsKnownFault(oracle)) {
                continue;
            }
            Outcome expected = Outcome.of(connection(oracle), query.sql());
            if (expected.failed() && !query.mayFail()) {
                continue;
            }
            if (query.agree(actual, expected)) {
                return new Verdict(actual, oracle, dissent);
            }
            dissent.put(oracle, expected);
        }
        return new Verdict(actual, dissent.isEmpty() ? doubtfulWitness(query, actual) : null, dissent);
    }

    /** An oracle that may get the query wrong cannot fail the product. It can confirm an answer that no other disputes. */
    private @Nullable Oracle doubtfulWitness(Case query, Outcome actual) throws SQLException {
        for (Oracle oracle : oracles) {
            if (query.isKnownTo(oracle) && query.meetsKnownFault(oracle)) {
                Outcome expected = Outcome.of(connection(oracle), query.sql());
                if (!expected.failed() && query.agree(actual, expected)) {
                    return oracle;
                }
            }
        }
        return null;
    }

    private Outcome runOnProduct(String sql) {
        List<Integer> values = PARAMETER
                .matcher(sql)
                .results()
                .map(found -> Integer.valueOf(found.group(1)))
                .toList();
        if (values.isEmpty()) {
            return Outcome.of(product.connection(), sql);
        }
        try (PreparedStatement statement =
                product.connection().prepareStatement(PARAMETER.matcher(sql).replaceAll("?"))) {
            for (int i = 0; i < values.size(); i++) {
                statement.setInt(i + 1, values.get(i));
            }
            return new Outcome(Answer.read(statement.executeQuery()), null);
        } catch (SQLException e) {
            return new Outcome(null, e);
        }
    }

    /** An oracle is loaded when it is first asked. */
    private Connection connection(Oracle oracle) throws SQLException {
        if (!connections.containsKey(oracle)) {
            Connection connection = oracle.open();
            connections.put(oracle, connection);
            for (String sql : dataset.statementsFor(oracle)) {
                execute(connection, sql);
            }
        }
        return connections.get(oracle);
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        try (product) {
            for (Connection connection : connections.values()) {
                connection.close();
            }
        }
    }
}
