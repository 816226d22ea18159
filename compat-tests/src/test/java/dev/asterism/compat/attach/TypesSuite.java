package dev.asterism.compat.attach;

import static dev.asterism.compat.jdbc.Sql.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.compat.attach.TypeCase.Pushed;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every type of another database gives the right value or an error, with conditions sent there and not. A subclass
 * lists its types in a static method {@code types}. Each test finds that database, empty, as {@code crm}.
 */
@Timeout(120)
abstract class TypesSuite {
    Connection here;
    Connection there;

    /** A connection to the schema that is attached, which it has emptied. */
    abstract Connection openOtherSide() throws SQLException;

    /** The statement that attaches it as crm. */
    abstract String attach();

    @BeforeEach
    void attachEmpty() throws SQLException {
        there = openOtherSide();
        here = DriverManager.getConnection("jdbc:asterism:mem:?time_zone=UTC");
        run(here, attach());
    }

    @AfterEach
    void disconnect() throws SQLException {
        here.close();
        there.close();
    }

    @ParameterizedTest
    @MethodSource("types")
    void givesTheRightValueOrAnError(TypeCase type) throws SQLException {
        run(there, "CREATE TABLE t (id INTEGER, v " + type.there + ")", "INSERT INTO t VALUES (0, NULL)");
        List<String> expected = new ArrayList<>(List.of("null"));
        for (String literal : type.values.keySet()) {
            run(there, "INSERT INTO t VALUES (%d, %s)".formatted(expected.size(), literal));
            expected.add(type.values.get(literal));
        }
        if (type.pushed != Pushed.NOTHING && !type.there.matches("(?i).*(TEXT|BLOB).*")) {
            run(there, "CREATE INDEX t_v ON t (v)");
        }
        assertThat(rows(here, "DESCRIBE crm.t").get(1)).startsWith("v|" + type.here + "|");
        assertThat(rows(here, "SELECT CAST(v AS VARCHAR) FROM crm.t ORDER BY id"))
                .isEqualTo(expected);
        conditionsSelectWhatTheyDoInACopy(type);
        for (String misfit : type.misfits) {
            run(there, "DELETE FROM t", "INSERT INTO t VALUES (1, " + misfit + ")");
            assertMisfit("SELECT v FROM crm.t", "v");
            assertThat(value(here, "SELECT id FROM crm.t")).isEqualTo("1");
        }
    }

    private void conditionsSelectWhatTheyDoInACopy(TypeCase type) throws SQLException {
        run(here, "CREATE TABLE copy AS SELECT * FROM crm.t");
        List<String> probes = new ArrayList<>();
        for (String text : type.values.values()) {
            probes.add("CAST('%s' AS %s)".formatted(text.replace("'", "''"), type.here));
        }
        String first = probes.get(0);
        assertThat(isPushed("v = " + first)).isEqualTo(type.pushed != Pushed.NOTHING);
        assertThat(isPushed("v < " + first)).isEqualTo(type.pushed == Pushed.ALL);
        probes.addAll(type.probes);
        String all = String.join(", ", probes);
        List<String> conditions = new ArrayList<>(List.of("v IS NULL", "v IS NOT NULL", "v IN (" + all + ")"));
        if (type.pushed == Pushed.ALL) {
            conditions.add("v NOT IN (" + first + ", " + probes.get(probes.size() - 1) + ")");
            probes.forEach(probe -> conditions.addAll(List.of("v < " + probe, "v >= " + probe)));
        }
        if (type.pushed != Pushed.NOTHING) {
            probes.forEach(probe -> conditions.add("v = " + probe));
        }
        for (String condition : conditions) {
            assertSameInACopy("SELECT id FROM @ WHERE " + condition + " ORDER BY id");
        }
        for (String keys : List.of("x.v = p.v", "x.v = p.v AND x.id = p.id")) {
            assertSameInACopy(
                    "SELECT /*+ LOOKUP_JOIN */ p.id, x.id FROM copy p LEFT JOIN @ x ON " + keys + " ORDER BY 1, 2");
        }
    }

    private boolean isPushed(String condition) throws SQLException {
        return rows(here, "EXPLAIN SELECT id FROM crm.t WHERE " + condition)
                .toString()
                .contains("pushed=");
    }

    private void assertSameInACopy(String query) throws SQLException {
        assertThat(rows(here, query.replace("@", "crm.t"))).as(query).isEqualTo(rows(here, query.replace("@", "copy")));
    }

    /** Asserts a data exception that names a column, in one line. */
    void assertMisfit(String query, String column) {
        assertThatThrownBy(() -> rows(here, query))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState())
                                .as(failure.toString())
                                .startsWith("22"))
                .hasMessageContaining("column \"" + column + "\"")
                .hasMessageNotContaining("\n");
    }
}
