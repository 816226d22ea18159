package dev.asterism.compat.calcite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.benchmarks.suite.Query;
import dev.asterism.benchmarks.suite.Ssb;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CalciteSsbTest {
    @TempDir
    Path folder;

    @Test
    void allQueriesAgreeWithOurDriverAndPlanAsStars() throws IOException, SQLException {
        compare(0.01, true);
    }

    @Test
    @Tag("long")
    void soTheyDoWithMoreRowsAndNoKeys() throws IOException, SQLException {
        compare(0.2, false);
    }

    private void compare(double scale, boolean keys) throws IOException, SQLException {
        Ssb ssb = new Ssb();
        ssb.generate(scale, folder);
        String url = "jdbc:asterism:mem:calcite-ssb-" + scale;
        try (Connection ours = DriverManager.getConnection(url)) {
            ssb.load(ours, folder, keys);
            try (Connection calcite = Calcite.over(url)) {
                assertThat(ssb.queries()).hasSize(13);
                for (Query query : ssb.queries()) {
                    // Calcite reserves the name of SSB's calendar.
                    String sql = query.sql().replaceAll("\\bdate\\b", "\"date\"");
                    assertThat(Answer.of(calcite, sql).differenceInOrder(Answer.of(ours, sql)))
                            .as(query.name())
                            .isEmpty();
                    assertThat(Calcite.plan(calcite, sql))
                            .as(query.name())
                            .containsPattern("StarJoinExec .*aggregates=")
                            .containsOnlyOnce("AsterismToEnumerable")
                            .doesNotContain("HashJoin", "EnumerableAggregate");
                }
            }
        }
    }
}
