package dev.asterism.compat.memory;

import java.io.IOException;
import java.nio.file.Path;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Careless statements in a 96 MB heap end with an answer or a refusal, and never with an {@link OutOfMemoryError}. */
@Tag("small-heap")
@Timeout(600)
class SmallHeapTest {
    /** Each line is the start of the answer, then the statement. */
    private static final String ON_FILES = """
            2000000 | CREATE TABLE t AS SELECT i, i % 5 AS few, 'the text of row number ' || i AS s FROM generate_series(1, 2000000) AS g(i)
            0 | CREATE UNIQUE INDEX ON t (s)
            2000000 | SELECT * FROM t ORDER BY s DESC
            1 | SELECT * FROM t ORDER BY s OFFSET 1999999 LIMIT 5
            2000000 | SELECT s, min(s), count(DISTINCT few) FROM t GROUP BY s
            5 | SELECT few, median(i), count(DISTINCT s) FROM t GROUP BY few
            2000000 | SELECT a.s, b.s FROM t a FULL JOIN t b ON a.s = b.s
            2000000 | SELECT lag(s) OVER (ORDER BY s), sum(i) OVER (ORDER BY s) FROM t
            53200 | SELECT string_agg(s, ',') FROM t
            53200 | SELECT string_agg(s, ',') OVER (ORDER BY i) FROM t
            53200 | SELECT median(i) OVER (ORDER BY i) FROM t
            3000 | SELECT repeat(s, 4000) FROM t WHERE i <= 3000
            3000 | SELECT lpad(s, 100000) FROM t WHERE i <= 3000 ORDER BY 1
            3000 | SELECT s || repeat('x', 100000) FROM t WHERE i <= 3000
            3000 | SELECT repeat('x', 100000), i FROM t WHERE i <= 3000 ORDER BY i
            1 | SELECT max(length(repeat(s, 4000))) FROM t WHERE i <= 3000
            3000 | SELECT DISTINCT rpad(s, 50000) FROM t WHERE i <= 3000
            3000 | SELECT a.w, b.w FROM (SELECT i, rpad(s, 30000) AS w FROM t WHERE i <= 3000) a FULL JOIN (SELECT i, lpad(s, 30000) AS w FROM t WHERE i <= 3000) b USING (i)
            53200 | SELECT first_value(CASE WHEN i = 1 THEN repeat(s, 4000) END) OVER (ORDER BY i) FROM t WHERE i <= 3000
            53200 | SELECT repeat('x', 30000000)
            53200 | SELECT repeat(s, 1000000) FROM t
            53200 | SELECT upper(repeat(s, 500000)) FROM t
            53200 | SELECT replace(repeat(s, 1000), 't', repeat('y', 7000)) FROM t
            53200 | WITH RECURSIVE r(s) AS (SELECT 'x'::VARCHAR UNION ALL SELECT s || s FROM r) SELECT length(s) FROM r
            53200 | WITH RECURSIVE r(i) AS (SELECT i FROM t UNION SELECT i + 2000000 FROM r) SELECT count(*) FROM r
            1 | WITH RECURSIVE r(s, n) AS (SELECT s, 1 FROM t UNION ALL SELECT s, n + 1 FROM r WHERE n < 2) SELECT max(s) FROM r
            3000 | CREATE TABLE wide AS SELECT lpad(s, 50000) AS w FROM t WHERE i <= 3000
            3000 | SELECT * FROM wide ORDER BY w
            2000000 | UPDATE t SET few = few + 1 RETURNING *
            2000000 | DELETE FROM t RETURNING s
            1 | SELECT 1
            """;

    private static final String IN_MEMORY = """
            0 | CREATE TABLE t (x DOUBLE)
            53100 | INSERT INTO t SELECT random() FROM generate_series(1, 1000000000)
            1000000 | INSERT INTO t SELECT random() FROM generate_series(1, 1000000)
            1000000 | SELECT x FROM t ORDER BY x
            0 | DROP TABLE t
            """;

    @Test
    void onFiles(@TempDir Path folder) throws IOException {
        check("jdbc:asterism:file:" + folder, ON_FILES);
    }

    @Test
    void inMemory() throws IOException {
        check("jdbc:asterism:mem:", IN_MEMORY);
    }

    private static void check(String url, String script) throws IOException {
        SoftAssertions answers = new SoftAssertions();
        try (SqlProcess process = new SqlProcess("96m", url + "?threads=2")) {
            for (String line : script.lines().toList()) {
                String[] parts = line.split(" \\| ", 2);
                answers.assertThat(process.run(parts[1])).as(parts[1]).startsWith(parts[0] + " ");
            }
        }
        answers.assertAll();
    }
}
