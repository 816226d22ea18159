package dev.asterism.compat.suite;

import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Damages valid statements word by word. Each must then run, or fail with an error of its own. */
class ClauseFuzzTest {
    private static final List<List<String>> STATEMENTS =
            """
            SELECT * EXCLUDE ( a ) REPLACE ( b + 1 AS b ) FROM t GROUP BY ALL ORDER BY ALL DESC FETCH FIRST 1 ROW WITH TIES
            SELECT t . * EXCLUDE a , TRY_CAST ( c AS INTEGER ) FROM t TABLESAMPLE SYSTEM ( 50 ) REPEATABLE ( 1 )
            SELECT a , arg_max ( c , b ) AS m INTO made FROM t GROUP BY a UNION ALL BY NAME SELECT count_if ( a > 1 ) AS a FROM u
            SELECT * FROM t ASOF LEFT JOIN u ON t . b = u . b AND t . a >= u . a
            SELECT * FROM t x ASOF JOIN u USING ( b , a ) FOR SHARE OF x
            SELECT * FROM t PIVOT ( sum ( a ) AS s , count ( * ) FOR b IN ( 1 , 2 AS two ) c IN ( 'x' ) ) p
            PIVOT t ON b , c USING max ( a ) GROUP BY a ORDER BY 1 LIMIT 2
            SELECT * FROM t UNPIVOT INCLUDE NULLS ( v FOR n IN ( a , b AS 'bee' ) )
            UNPIVOT ( SELECT * FROM u ) ON COLUMNS ( * EXCLUDE ( a ) ) INTO NAME n VALUE v
            SELECT a FROM t WHERE b IN ( SELECT b FROM u LIMIT 1 FOR UPDATE ) ORDER BY a FOR NO KEY UPDATE NOWAIT
            WITH d AS ( DELETE FROM u USING t WHERE u . a = t . a RETURNING u . * , c ) UPDATE t SET ( b , c ) = ( SELECT b , c FROM d LIMIT 1 )
            WITH i AS ( INSERT INTO t VALUES ( 1 , 2 ) ON CONFLICT ( a ) DO UPDATE SET b = ( SELECT max ( b ) FROM u ) RETURNING * ) SELECT * FROM i
            MERGE INTO t USING u ON t . a = u . a WHEN NOT MATCHED BY SOURCE THEN DELETE WHEN NOT MATCHED BY TARGET THEN INSERT VALUES ( a ) RETURNING *
            """.lines().map(line -> List.of(line.split(" "))).toList();

    @Test
    void aDamagedStatementNeverCausesAnInternalError() throws SQLException {
        Random random = new Random(18);
        List<String> words = STATEMENTS.stream().flatMap(List::stream).toList();
        List<String> faults = new ArrayList<>();
        int ran = 0;
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:")) {
            run(
                    connection,
                    "CREATE TABLE t (a INTEGER PRIMARY KEY, b INTEGER, c VARCHAR)",
                    "INSERT INTO t VALUES (1, 1, 'x'), (2, NULL, '7'), (3, 2, NULL)",
                    "CREATE TABLE u AS SELECT a + 1 AS a, b FROM t");
            connection.setAutoCommit(false);
            for (int i = 0; i < 6000; i++) {
                List<String> statement = new ArrayList<>(STATEMENTS.get(i % STATEMENTS.size()));
                for (int edits = i < STATEMENTS.size() ? 0 : 1 + random.nextInt(2); edits > 0; edits--) {
                    int at = random.nextInt(statement.size());
                    statement
                            .subList(at, Math.min(statement.size(), at + random.nextInt(3)))
                            .clear();
                    if (random.nextBoolean()) {
                        statement.add(at, words.get(random.nextInt(words.size())));
                    }
                }
                String sql = String.join(" ", statement);
                try {
                    run(connection, sql);
                    ran++;
                } catch (SQLException failure) {
                    if (failure.getSQLState().startsWith("XX") || i < STATEMENTS.size()) {
                        faults.add(sql + ": " + failure.getMessage());
                    }
                }
                connection.rollback();
            }
        }
        assertThat(faults).isEmpty();
        assertThat(ran).isGreaterThan(500);
    }
}
