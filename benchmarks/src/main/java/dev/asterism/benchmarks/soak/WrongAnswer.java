package dev.asterism.benchmarks.soak;

/** The server said something other than what the data's formulas give. */
final class WrongAnswer extends RuntimeException {
    private static final long serialVersionUID = 1L;

    WrongAnswer(String message) {
        super(message);
    }

    static void unlessEqual(Object expected, Object actual, String what) {
        if (!expected.equals(actual)) {
            throw new WrongAnswer("%s gave %s instead of %s".formatted(what, actual, expected));
        }
    }
}
