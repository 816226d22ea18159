package dev.asterism.compat.script;

import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.oracle.Outcome;
import dev.asterism.compat.setup.Target;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs scripts on a database and records, step by step, whether it did what they expect. */
public final class ScriptRunner {
    private final Target target;
    private final Rendering rendering;
    private final Findings findings;

    public ScriptRunner(Target target, Rendering rendering, Findings findings) {
        this.target = target;
        this.rendering = rendering;
        this.findings = findings;
    }

    public void run(List<Step> steps) throws SQLException {
        for (Step step : steps) {
            Outcome outcome = Outcome.of(target.connection(), step.sql());
            if (step instanceof Step.Refusal refusal) {
                checkRefusal(refusal, outcome);
            } else if (outcome.failed()) {
                fail(Findings.kindOf(outcome.error()), step, outcome.toString());
            } else if (step instanceof Step.Select select) {
                checkRows(select, outcome.answer());
            } else {
                target.executed(step.sql());
            }
        }
    }

    /** An internal error is never the expected one, and every message is one line. */
    private void checkRefusal(Step.Refusal step, Outcome outcome) {
        if (outcome.sqlState().length() == 5
                && outcome.sqlState().startsWith(step.sqlStatePrefix())
                && !outcome.isInternalError()
                && outcome.error().getMessage().lines().count() == 1) {
            findings.pass();
        } else {
            fail("not refused as expected", step, "expected error " + step.sqlStatePrefix() + ", got " + outcome);
        }
    }

    private void checkRows(Step.Select step, Answer answer) {
        if (answer == null || answer.types().size() != step.types().length()) {
            fail(
                    Findings.WRONG_ANSWER,
                    step,
                    "expected %d columns, got %s".formatted(step.types().length(), answer));
            return;
        }
        List<String> actual = values(step, answer);
        List<String> expected = step.expected().stream()
                .flatMap(line -> Arrays.stream(line.split("\t", -1)))
                .toList();
        boolean hashed = expected.size() == 1 && expected.get(0).contains(" values hashing to ");
        if (expected.equals(hashed ? List.of(hash(actual)) : actual)) {
            findings.pass();
        } else {
            fail(Findings.WRONG_ANSWER, step, "expected " + expected + "\n   but got  " + actual);
        }
    }

    private List<String> values(Step.Select step, Answer answer) {
        Stream<String[]> rows = answer.rows().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> rendering.text(row.get(i), step.types().charAt(i)))
                        .toArray(String[]::new));
        return switch (step.order()) {
            case NOSORT -> rows.flatMap(Arrays::stream).toList();
            case ROWSORT -> rows.sorted(Arrays::compare).flatMap(Arrays::stream).toList();
            case VALUESORT -> rows.flatMap(Arrays::stream).sorted().toList();
        };
    }

    private static String hash(List<String> values) {
        try {
            MessageDigest digest = MessageDigest.getInstance("MD5");
            values.forEach(value -> digest.update((value + "\n").getBytes(StandardCharsets.UTF_8)));
            return values.size() + " values hashing to " + HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private void fail(String kind, Step step, String detail) {
        findings.fail(kind, step.place() + ": " + step.sql() + "\n   " + detail);
    }
}
