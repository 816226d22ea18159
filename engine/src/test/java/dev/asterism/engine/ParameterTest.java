package dev.asterism.engine;

import static dev.asterism.engine.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ParameterTest {
    private Sql sql;

    @BeforeEach
    void open() throws SQLException {
        sql = Sql.open("mem:?batch_rows=2");
        sql.run(
                "CREATE TABLE t (id INTEGER PRIMARY KEY, price DECIMAL(6,2) CHECK (price >= 0), note TEXT DEFAULT 'none')");
    }

    @AfterEach
    void close() throws SQLException {
        sql.close();
    }

    @Test
    void aBatchTakesValuesOfChangingTypes() throws SQLException {
        int[] counts = sql.batch(
                "INSERT INTO t VALUES (? + 1, ?, ?)",
                row(0, null, null),
                row(1, new BigDecimal("1.5"), new BigDecimal("1.5")),
                row(2, new BigDecimal("2.255"), new BigDecimal("1.50")),
                row(3L, "4", "x"),
                row(4L, null, "y"),
                row(5L, "6", null));
        assertThat(counts).containsExactly(1, 1, 1, 1, 1, 1);
        assertThat(sql.rows("SELECT * FROM t"))
                .containsExactly("1|null|null", "2|1.50|1.5", "3|2.26|1.50", "4|4.00|x", "5|null|y", "6|6.00|null");
    }

    @Test
    void aBatchIsAllOrNothing() throws SQLException {
        String insert = "INSERT INTO t (id, price) VALUES (?, ?)";
        sql.connection().setAutoCommit(false);
        sql.batch(insert, row(9, 9));
        Sql.fails("23505", () -> sql.batch(insert, row(1, 1), row(2, 2), row(1, 3)));
        Sql.fails("23514", () -> sql.batch(insert, row(1, 1), row(2, 2), row(3, -3)));
        Sql.fails("23505", () -> sql.batch("INSERT INTO t (id) VALUES (?), (?)", row(1, 2), row(3, 1)));
        sql.connection().commit();
        assertThat(sql.rows("SELECT * FROM t")).containsExactly("9|9.00|none");
    }

    @Test
    void eachRunOfABatchSeesTheRunsBeforeIt() throws SQLException {
        sql.run("INSERT INTO t (id) VALUES (1)");
        assertThat(sql.batch("INSERT INTO t (id) SELECT id + ? FROM t", row(10), row(100)))
                .containsExactly(1, 2);
        sql.batch("INSERT INTO t (id) VALUES ((SELECT max(id) FROM t) + ?)", row(1), row(1));
        assertThat(sql.rows("SELECT max(id) FROM t")).containsExactly("113");
    }

    @Test
    void aBatchOfChangesCountsEachRun() throws SQLException {
        assertThat(sql.batch("INSERT INTO t (id) VALUES (?) ON CONFLICT DO NOTHING", row(1), row(1), row(2)))
                .containsExactly(1, 0, 1);
        assertThat(sql.batch("UPDATE t SET price = ? WHERE id >= ?", row(5, 1), row(6, 2), row(7, 3)))
                .containsExactly(2, 1, 0);
        assertThat(sql.rows("DELETE FROM t WHERE price = ? RETURNING id + ?", 6, 10))
                .containsExactly("12");
    }

    @Test
    void aSharedPlanAnswersForEachValueAndType() throws SQLException {
        sql.run("INSERT INTO t (id) VALUES (1), (2), (3)");
        String query = "SELECT count(*) FROM t WHERE id >= ? AND id < 9";
        assertThat(sql.rows(query, 2)).containsExactly("2");
        assertThat(sql.rows(query, new BigDecimal("2.1"))).containsExactly("1");
        assertThat(sql.rows(query, Long.MIN_VALUE)).containsExactly("3");
        assertThat(sql.rows(query, "3")).containsExactly("1");
        assertThat(sql.rows(query, (Object) null)).containsExactly("0");
        assertThat(sql.rows(query.replace("9", "3"), 2)).containsExactly("1");
    }

    @Test
    void timesAreRoundedToMicrosecondsAndNumbersAreNot() throws SQLException {
        assertThat(sql.rows("SELECT ?, ?", new BigDecimal("1E+3"), new BigDecimal("0." + "6".repeat(50))))
                .containsExactly("1000|0." + "6".repeat(50));
        assertThat(sql.rows("SELECT ?, ?", LocalDateTime.parse("2024-12-31T23:59:59.9999996"), LocalTime.MAX))
                .containsExactly("2025-01-01 00:00:00|23:59:59.999999");
    }

    @Test
    void valuesThatNoTypeHoldsAreRefused() {
        Sql.fails("22003", () -> sql.rows("SELECT ?", new BigDecimal("1E+999999999")));
        Sql.fails("22008", () -> sql.rows("SELECT ?", LocalDateTime.MAX.minusDays(1)));
        Sql.fails("22021", () -> sql.rows("SELECT ?", "half " + Character.MIN_HIGH_SURROGATE));
    }
}
