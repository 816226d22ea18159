package dev.asterism.compat.privilege;

import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.oracle.ScratchDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Runs made-up grants, policies and statements on Asterism and on PostgreSQL, which must give the same rows and the same
 * SQLSTATEs. Each role has a connection of its own, so they share plans, and keeps its prepared statements while its rights change.
 */
@Tag("postgresql")
@EnabledIfSystemProperty(named = "postgresql.url", matches = ".+")
class GeneratedPrivilegesTest {
    private static final int CASES_OF_A_WORLD = 250;
    private static final String REFUSED = "42501";
    private static final String REVOKED_BETWEEN = "prepared statements refused after they had run";
    private static final String SHARED = "texts whose rows differed from their last run";
    private static final List<String> PLANS = List.of("Removed the join", "ParameterizedLookupExec", "LookupJoinExec");

    private static final Pattern VIEW_IN_SUBQUERY = Pattern.compile("\\(SELECT \\S+ FROM (\\w+_view) b");

    private final Findings findings = new Findings("generated privileges");
    private final Set<String> seen = new HashSet<>();

    @Test
    void agreeWithPostgresql() throws SQLException {
        play(Integer.getInteger("privileges.cases", 750));
        findings.assertNoFailure();
    }

    @Test
    @Tag("long")
    void agreeWithPostgresqlAtLength() throws SQLException {
        play(20_000);
        findings.assertNoFailure();
        assertThat(seen)
                .containsAll(Stream.of(PrivilegeCases.Feature.values())
                        .map(Enum::name)
                        .toList())
                .containsAll(PLANS)
                .contains(REVOKED_BETWEEN, SHARED);
    }

    @Test
    void theKnownDifferenceStillHolds() throws SQLException {
        inWorld(1, (world, asterism, postgresql) -> {
            for (Side side : List.of(asterism, postgresql)) {
                run(
                        side.connection(PrivilegeCases.ADMIN),
                        "GRANT SELECT ON sale, shop_view TO PUBLIC",
                        "REVOKE ALL ON shop FROM PUBLIC, " + world.role(1),
                        "CREATE OR REPLACE VIEW shop_view WITH (security_barrier) AS SELECT id, who, amount FROM shop",
                        "ALTER VIEW shop_view OWNER TO " + world.role(1),
                        "ALTER TABLE sale ENABLE ROW LEVEL SECURITY",
                        "DROP POLICY first ON sale");
            }
            PrivilegeCases.Case given = new PrivilegeCases.Case(
                    PrivilegeCases.Feature.SUBQUERY,
                    0,
                    "SELECT id FROM sale a WHERE amount IN (SELECT amount FROM shop_view b)",
                    null);
            assertThat(asterism.outcome(given)).startsWith(REFUSED);
            assertThat(postgresql.outcome(given)).isEqualTo("[]");
            assertThat(isPlannedAway(given, postgresql)).isTrue();
        });
    }

    private interface Play {
        void in(PrivilegeCases world, Side asterism, Side postgresql) throws SQLException;
    }

    private void play(int cases) throws SQLException {
        long first = Long.getLong("privileges.seed", 1);
        for (long next = first; next < first + cases / CASES_OF_A_WORLD; next++) {
            long seed = next;
            inWorld(seed, (world, asterism, postgresql) -> play(seed, world, asterism, postgresql));
        }
        findings.print();
    }

    private static void inWorld(long seed, Play play) throws SQLException {
        // Roles belong to PostgreSQL's whole server, which other tests share.
        PrivilegeCases world =
                new PrivilegeCases(seed, "r" + UUID.randomUUID().toString().substring(0, 8) + "_");
        String ours = "jdbc:asterism:mem:" + UUID.randomUUID();
        try (ScratchDatabase scratch = new ScratchDatabase();
                Side asterism = new Side(world, () -> DriverManager.getConnection(ours));
                Side postgresql = new Side(world, scratch::connect)) {
            for (String sql : world.setUp()) {
                run(asterism.connection(PrivilegeCases.ADMIN), sql);
                run(postgresql.connection(PrivilegeCases.ADMIN), sql);
            }
            play.in(world, asterism, postgresql);
        } finally {
            ScratchDatabase.onServer("DROP ROLE IF EXISTS "
                    + IntStream.range(0, PrivilegeCases.ROLES)
                            .mapToObj(world::role)
                            .collect(Collectors.joining(", ")));
        }
    }

    /** A world ends at its first difference, after which the two databases may no longer be alike. */
    private void play(long seed, PrivilegeCases world, Side asterism, Side postgresql) throws SQLException {
        Map<String, String> lastRows = new HashMap<>();
        Set<String> havePassed = new HashSet<>();
        for (int step = 0; step < CASES_OF_A_WORLD; step++) {
            PrivilegeCases.Case next = world.next();
            String ours = asterism.outcome(next);
            String theirs = postgresql.outcome(next);
            if (ours.startsWith(REFUSED) && theirs.equals("[]") && isPlannedAway(next, postgresql)) {
                note("known: PostgreSQL checks no privileges within a view that it finds no need to plan");
                continue;
            }
            if (!stateOf(ours).equals(stateOf(theirs))) {
                findings.fail(
                        next.feature().name(),
                        "seed %d, step %d, role %d: %s%n   Asterism: %s%n   PostgreSQL: %s"
                                .formatted(seed, step, next.role(), next.sql(), ours, theirs));
                return;
            }
            findings.pass();
            note(next.feature().name());
            if (ours.startsWith(REFUSED)) {
                note("refused");
                if (havePassed.contains(next.role() + next.sql())) {
                    note(REVOKED_BETWEEN);
                }
            } else if (next.feature() == PrivilegeCases.Feature.PREPARED) {
                havePassed.add(next.role() + next.sql());
            } else if (ours.startsWith("[") && next.sql().startsWith("SELECT")) {
                String plan = rows(asterism.connection(next.role()), "EXPLAIN " + next.sql())
                        .toString();
                PLANS.stream().filter(plan::contains).forEach(this::note);
                note(ours.equals("[]") ? "queries without rows" : "queries with rows");
                if (!Objects.requireNonNullElse(lastRows.put(next.sql(), ours), ours)
                        .equals(ours)) {
                    note(SHARED);
                }
            }
        }
    }

    /**
     * The one known difference. PostgreSQL drops a subquery whose outer table has no policy for the role, before it has checked
     * the tables within a view that the subquery reads. It must show that plan, and refuse that view by itself.
     */
    private static boolean isPlannedAway(PrivilegeCases.Case given, Side postgresql) throws SQLException {
        Matcher view = VIEW_IN_SUBQUERY.matcher(given.sql());
        return given.feature() == PrivilegeCases.Feature.SUBQUERY
                && view.find()
                && rows(postgresql.connection(given.role()), "EXPLAIN " + given.sql())
                        .toString()
                        .contains("One-Time Filter: false")
                && postgresql
                        .outcome(new PrivilegeCases.Case(
                                given.feature(), given.role(), "SELECT 1 FROM " + view.group(1), null))
                        .startsWith(REFUSED);
    }

    private void note(String what) {
        findings.note(what);
        seen.add(what);
    }

    /** An outcome without the words of its error. */
    private static String stateOf(String outcome) {
        return outcome.split(" because ", 2)[0];
    }

    private interface Connector {
        Connection connect() throws SQLException;
    }

    /** One database, with a connection for each role. */
    private static final class Side implements AutoCloseable {
        private final PrivilegeCases world;
        private final Connector connector;
        private final Map<Integer, Connection> connections = new HashMap<>();
        private final Map<String, PreparedStatement> prepared = new HashMap<>();

        Side(PrivilegeCases world, Connector connector) {
            this.world = world;
            this.connector = connector;
        }

        Connection connection(int role) throws SQLException {
            if (!connections.containsKey(role)) {
                connections.put(role, connector.connect());
                run(
                        connections.get(role),
                        "SET app.level = '5'",
                        role == PrivilegeCases.ADMIN ? "RESET ROLE" : "SET ROLE " + world.role(role));
            }
            return connections.get(role);
        }

        /** Sorted rows, a count, or an error. */
        String outcome(PrivilegeCases.Case given) throws SQLException {
            Connection connection = connection(given.role());
            try {
                if (given.parameter() == null) {
                    try (Statement statement = connection.createStatement()) {
                        return outcome(statement, statement.execute(given.sql()), given);
                    }
                }
                String key = given.role() + given.sql();
                if (!prepared.containsKey(key)) {
                    prepared.put(key, connection.prepareStatement(given.sql()));
                }
                PreparedStatement statement = prepared.get(key);
                statement.setInt(1, given.parameter());
                return outcome(statement, statement.execute(), given);
            } catch (SQLException failure) {
                return failure.getSQLState() + " because " + failure.getMessage();
            }
        }

        private static String outcome(Statement statement, boolean hasRows, PrivilegeCases.Case given)
                throws SQLException {
            if (hasRows) {
                return Answer.read(statement.getResultSet()).rows().stream()
                        .map(Object::toString)
                        .sorted()
                        .toList()
                        .toString();
            }
            return given.feature() == PrivilegeCases.Feature.DEFINITION ? "done" : statement.getUpdateCount() + " rows";
        }

        @Override
        public void close() throws SQLException {
            for (Connection connection : connections.values()) {
                connection.close();
            }
        }
    }
}
