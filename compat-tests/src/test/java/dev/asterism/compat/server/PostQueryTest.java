package dev.asterism.compat.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.security.GuardedServer;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class PostQueryTest {
    private static final String SQL = "application/sql";

    private GuardedServer guarded;
    private PostQuery will;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        guarded = new GuardedServer(folder);
        will = new PostQuery(guarded.server(), "will", GuardedServer.passwordOf("will"));
        sql("CREATE TABLE t (id INTEGER PRIMARY KEY, name VARCHAR, price NUMERIC, tags VARCHAR[], doc JSONB)");
    }

    @AfterEach
    void stop() throws Exception {
        Sql.await(() -> guarded.database().activity().sessions().findAny().isEmpty());
        guarded.close();
    }

    private static String told(HttpResponse<String> response) {
        return response.statusCode() + " " + response.body().strip().replace('"', '\'');
    }

    private String sql(String text) throws IOException {
        return told(will.send(SQL, text));
    }

    private String json(String text) throws IOException {
        return told(will.send("application/json", text.replace('\'', '"')));
    }

    @Test
    void parametersGoInAndJsonOrCsvComesOut() throws IOException {
        assertThat(
                        json(
                                "{'sql': 'INSERT INTO t VALUES (?, ?, ?, ?, ?)', 'parameters': [1, 'é,\\n', 1.50, ['a b', null], {'k': true}]}"))
                .isEqualTo("200 {'kind': 'INSERT', 'count': 1}");
        assertThat(
                        json(
                                "{'sql': 'SELECT id, name, price, tags[1] AS tag, $2 AS b, NULL AS n FROM t WHERE id = ANY ($1)', 'parameters': [[1, 2], true]}"))
                .isEqualTo("200 [{'id': 1, 'name': 'é,\\n', 'price': 1.50, 'tag': 'a b', 'b': true, 'n': null}]");
        HttpResponse<String> csv = will.send(SQL, "SELECT name, doc ->> 'k' AS k FROM t", "Accept", "text/csv");
        assertThat(csv.body()).isEqualTo("name,k\n\"é,\n\",true\n");
        assertThat(csv.headers().firstValue("Content-Type")).contains("text/csv;charset=utf-8");
    }

    @Test
    void aRequestIsOneTransaction() throws IOException {
        assertThat(sql("INSERT INTO t (id) VALUES (1); INSERT INTO t (id) VALUES (1)"))
                .startsWith("400 {'error':{'state':'23505'")
                .contains("'constraint':'t_pkey'");
        assertThat(sql("INSERT INTO t (id) VALUES (1); SELECT 1 / (id - 1) FROM t"))
                .contains("22012");
        assertThat(sql("BEGIN; INSERT INTO t (id) VALUES (1)")).contains("25001");
        assertThat(sql("SET TIME ZONE 'Asia/Tokyo'; INSERT INTO t (id) VALUES (2); SELECT to_timestamp(0) AS at"))
                .isEqualTo("200 [{'at': '1970-01-01 09:00:00+09'}]");
        assertThat(sql("SELECT id FROM t")).isEqualTo("200 [{'id': 2}]");
    }

    @Test
    void manyRowsStreamAndAFailureAmongThemBreaksTheResponse() throws IOException {
        assertThat(will.send(SQL, Sql.series(200_000), "Accept", "text/csv")
                        .body()
                        .lines())
                .hasSize(200_001);
        assertThatThrownBy(() -> sql("SELECT 1 / (i - 900000) FROM generate_series(1, 1000000) AS g(i)"))
                .isInstanceOf(IOException.class);
    }

    @Test
    void badRequestsAreRefused() throws IOException {
        for (String bad :
                List.of("", "[]", "{'sql': 1}", "{'sql': 'SELECT 1', 'params': []}", "{'sql': 'SELECT 1'} x")) {
            assertThat(json(bad)).as(bad).startsWith("400 {'error':{'state':'08P01'");
        }
        assertThat(json("{'sql': 'SELECT ?'}")).contains("07001");
        assertThat(sql(" -- nothing")).contains("22023");
        assertThat(sql("CREATE ROLE r")).startsWith("403 {'error':{'state':'42501'");
        assertThat(new PostQuery(guarded.server(), "will", "wrong")
                        .send(SQL, "SELECT 1")
                        .statusCode())
                .isEqualTo(401);
        assertThat(will.send("text/plain", "SELECT 1").statusCode()).isEqualTo(415);
        assertThat(will.send(SQL, "SELECT 1", "Origin", "http://pages.test").statusCode())
                .isEqualTo(403);
    }
}
