package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ForUpdateTest extends OnBothUrls {
    private static final String CLAIM = "SELECT id FROM seat ORDER BY id LIMIT 1 FOR UPDATE";
    private static final String WRITE = "UPDATE seat SET guest = 'late' WHERE id = 1";
    private static final String INSERT = "INSERT INTO seat (id) SELECT max(id) + 1 FROM seat";

    private Connection other;

    @BeforeEach
    void fill() throws SQLException {
        run(
                connection,
                "CREATE TABLE seat (id INTEGER PRIMARY KEY, guest VARCHAR)",
                "INSERT INTO seat (id) VALUES (1), (2)");
        other = connect();
        connection.setAutoCommit(false);
        other.setAutoCommit(false);
    }

    @AfterEach
    void closeOther() throws SQLException {
        other.close();
    }

    @Test
    void aLaterWriterFailsWhileTheClaimIsOpen() throws SQLException {
        assertThat(rows(connection, CLAIM)).containsExactly("1");
        for (String write : new String[] {WRITE, "TRUNCATE seat", CLAIM}) {
            run(other, write);
            assertFails("40001", other::commit);
        }
        run(other, "UPDATE seat SET guest = 'free' WHERE id = 2");
        other.commit();
        run(connection, "UPDATE seat SET guest = 'first' WHERE id = 1");
        connection.commit();
        assertThat(rows(other, "SELECT guest FROM seat ORDER BY id")).containsExactly("first", "free");
    }

    @Test
    void aWriterThatOverlappedFailsAfterTheClaimHasCommittedAndTheRowHasMoved() throws SQLException {
        run(connection, CLAIM);
        run(other, WRITE);
        connection.commit();
        run(connection, "CHECKPOINT", "VACUUM");
        assertFails("40001", other::commit);
        run(other, WRITE);
        other.commit();
    }

    @Test
    void aClaimOfARowThatHasChangedSinceTheSnapshotFails() throws SQLException {
        run(connection, "SELECT 1 FROM seat");
        run(other, WRITE);
        other.commit();
        run(connection, CLAIM);
        assertFails("40001", connection::commit);
    }

    @Test
    void sharedClaimsGoTogetherAndStillStopAWriter() throws SQLException {
        run(connection, "CREATE VIEW seats AS SELECT * FROM seat");
        connection.commit();
        run(connection, "SELECT * FROM seats FOR SHARE");
        run(other, "SELECT * FROM seat FOR SHARE");
        other.commit();
        run(other, WRITE);
        assertFails("40001", other::commit);
        connection.commit();
    }

    @Test
    void aRollbackGivesClaimsUp() throws SQLException {
        run(connection, "SAVEPOINT before", CLAIM, "ROLLBACK TO before");
        run(other, WRITE);
        other.commit();
        connection.commit();
        run(connection, CLAIM);
        run(other, WRITE);
        connection.rollback();
        other.commit();
    }

    @Test
    void aReadOnlyTransactionCanNeitherClaimNorChangeInsideWith() throws SQLException {
        run(connection, "SET TRANSACTION READ ONLY");
        assertFails("25006", () -> run(connection, CLAIM));
        assertFails("25006", () -> run(connection, "EXPLAIN ANALYZE " + CLAIM));
        assertFails("25006", () -> run(connection, "WITH gone AS (DELETE FROM seat RETURNING id) SELECT * FROM gone"));
    }

    @Test
    void aLockedTableTakesNoWriteButItsHolders() throws SQLException {
        run(connection, "LOCK TABLE seat");
        for (String write : new String[] {WRITE, INSERT, "TRUNCATE seat", CLAIM, "LOCK seat IN SHARE MODE"}) {
            run(other, write);
            assertFails("40001", other::commit);
        }
        run(other, "LOCK seat IN ACCESS SHARE MODE", "SELECT * FROM seat");
        other.commit();
        run(connection, "CHECKPOINT", "VACUUM", INSERT);
        connection.commit();
        run(other, INSERT);
        other.commit();
        assertThat(rows(other, "SELECT max(id) FROM seat")).containsExactly("4");
    }

    @Test
    void aLockOfATableThatGotARowSinceTheSnapshotFails() throws SQLException {
        run(connection, "SELECT 1 FROM seat");
        run(other, INSERT);
        other.commit();
        run(connection, "LOCK seat IN SHARE MODE");
        assertFails("40001", connection::commit);
    }

    @Test
    void onlyOneOfTwoOverlappingHoldersOfAnExclusiveLockCommits() throws SQLException {
        run(connection, "CREATE TABLE winner (who VARCHAR)");
        connection.commit();
        run(connection, "LOCK seat IN EXCLUSIVE MODE", "INSERT INTO winner VALUES ('first')");
        run(other, "LOCK seat IN EXCLUSIVE MODE", "INSERT INTO winner VALUES ('second')");
        connection.commit();
        assertFails("40001", other::commit);
        assertThat(rows(other, "SELECT who FROM winner")).containsExactly("first");
    }

    @Test
    void sharedLocksGoTogetherAndWeakerModesStopNobody() throws SQLException {
        run(connection, "LOCK seat IN SHARE MODE");
        run(other, "LOCK seat IN SHARE MODE");
        other.commit();
        connection.commit();
        run(connection, "LOCK seat IN ROW EXCLUSIVE MODE");
        run(other, INSERT);
        other.commit();
        connection.commit();
        assertFails("42601", () -> run(connection, "LOCK seat IN ROW ACCESS MODE"));
    }
}
