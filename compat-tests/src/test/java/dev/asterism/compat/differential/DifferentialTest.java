package dev.asterism.compat.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.differential.H2Differences.Aspect;
import dev.asterism.compat.differential.H2Differences.Known;
import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.oracle.Outcome;
import dev.asterism.compat.script.Script;
import dev.asterism.compat.script.Step;
import dev.asterism.compat.setup.Setup;
import dev.asterism.compat.setup.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs scripts on H2 and on Asterism side by side, and compares values, column types and errors. */
class DifferentialTest {
    /** The scripts whose tables H2 can create and fill. */
    private static final List<String> SCRIPTS =
            List.of("dates", "grouping", "joins", "nulls", "numbers", "subqueries", "text", "windows");

    private final Findings findings = new Findings("Asterism beside H2");
    private final Set<Known> unseen = new HashSet<>(H2Differences.ALL);

    @ParameterizedTest
    @EnumSource(names = {"EMBEDDED", "REMOTE"})
    void agreesWithH2(Setup setup, @TempDir Path folder) throws SQLException, IOException {
        for (String name : SCRIPTS) {
            try (Target asterism = setup.open(folder);
                    Connection h2 = Oracle.H2.open()) {
                for (Step step : Script.named(name + ".slt").steps()) {
                    compare(step, Outcome.of(asterism.connection(), step.sql()), Outcome.of(h2, step.sql()));
                }
            }
        }
        findings.assertNoFailure();
        assertThat(unseen).as("listed differences that no longer occur").isEmpty();
    }

    private void compare(Step step, Outcome ours, Outcome h2) {
        if (ours.failed() || h2.failed()) {
            check(step, Aspect.ERROR, errorClass(ours).equals(errorClass(h2)), ours, h2);
        } else if (step instanceof Step.Select select) {
            Optional<String> difference = select.order() == Step.Order.NOSORT
                    ? ours.answer().differenceInOrder(h2.answer())
                    : ours.answer().differenceInAnyOrder(h2.answer());
            check(step, Aspect.VALUES, difference.isEmpty(), ours, h2);
            List<?> ourTypes = ours.answer().types();
            check(
                    step,
                    Aspect.TYPES,
                    ourTypes.equals(h2.answer().types()),
                    ourTypes,
                    h2.answer().types());
        }
    }

    private void check(Step step, Aspect aspect, boolean same, Object ours, Object h2) {
        Optional<Known> known = H2Differences.find(aspect, step.sql());
        if (same) {
            findings.pass();
        } else if (known.isPresent()) {
            unseen.remove(known.get());
        } else {
            findings.fail(
                    Findings.WRONG_ANSWER,
                    "%s %s: %s\n   Asterism: %s\n   H2:       %s"
                            .formatted(step.place(), aspect, step.sql(), ours, h2));
        }
    }

    private static String errorClass(Outcome outcome) {
        return outcome.failed() ? outcome.sqlState().substring(0, 2) : "none";
    }
}
