package dev.asterism.compat.oracle;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The tally of a suite, with its failures grouped by kind. */
public final class Findings {
    public static final String WRONG_ANSWER = "wrong answer";
    private static final int EXAMPLES = 3;
    private static final int LONGEST_EXAMPLE = 2_000;

    private final String suite;
    private final Map<String, Integer> failures = new TreeMap<>();
    private final Map<String, List<String>> examples = new TreeMap<>();
    private final Map<String, Integer> notes = new TreeMap<>();
    private int passed;

    public Findings(String suite) {
        this.suite = suite;
    }

    public void pass() {
        passed++;
    }

    /** Counts something that a reader should know of, such as a query that was left out. */
    public void note(String what) {
        notes.merge(what, 1, Integer::sum);
    }

    public void fail(String kind, String example) {
        examples.computeIfAbsent(kind, unused -> new ArrayList<>()).add(example);
        failAgain(kind);
    }

    /** Counts a failure of a kind that has examples enough. */
    public void failAgain(String kind) {
        failures.merge(kind, 1, Integer::sum);
    }

    public List<String> examples(String kind) {
        return examples.getOrDefault(kind, List.of());
    }

    /** Errors are of one kind when their messages differ only in names and numbers. */
    public static String kindOf(SQLException error) {
        String message = String.valueOf(error.getMessage()).replaceAll("(?s)\".*?\"|'.*?'|\\S*\\d\\S*", "_");
        return error.getSQLState() + " "
                + abbreviate(message.lines().findFirst().orElse(""), 90);
    }

    public int passed() {
        return passed;
    }

    public int failed() {
        return failures.values().stream().mapToInt(Integer::intValue).sum();
    }

    public int failed(String kind) {
        return failures.getOrDefault(kind, 0);
    }

    /** Prints the report, so that a passing run shows its counts too. */
    public Findings print() {
        System.out.println(this);
        return this;
    }

    public void assertNoFailure() {
        if (failed() > 0 || passed == 0) {
            throw new AssertionError(toString());
        }
    }

    @Override
    public String toString() {
        StringBuilder report = new StringBuilder("%s: %d of %d passed".formatted(suite, passed, passed + failed()));
        notes.forEach((what, count) -> report.append("\n  %d %s".formatted(count, what)));
        failures.forEach((kind, count) -> {
            report.append("\n== %d x %s".formatted(count, kind));
            examples(kind).stream()
                    .sorted(Comparator.comparingInt(String::length))
                    .limit(kind.equals(WRONG_ANSWER) ? 10 * EXAMPLES : EXAMPLES)
                    .forEach(example -> report.append("\n - ").append(abbreviate(example, LONGEST_EXAMPLE)));
        });
        return report.toString();
    }

    private static String abbreviate(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length) + "...";
    }
}
