package dev.asterism.executor.scalar.text;

/** Text that checks for a cancel while it is read, which is the only way into a search of RE2/J's. */
final class WatchedText implements CharSequence {
    /** About a millisecond of a search. */
    static final int STEPS_BETWEEN_CHECKS = 100_000;

    private final String text;
    private final int stepsPerChar;
    private final Runnable checkCancelled;
    private long steps = STEPS_BETWEEN_CHECKS;

    WatchedText(String text, int stepsPerChar, Runnable checkCancelled) {
        this.text = text;
        this.stepsPerChar = stepsPerChar;
        this.checkCancelled = checkCancelled;
    }

    @Override
    public char charAt(int index) {
        steps += stepsPerChar;
        if (steps >= STEPS_BETWEEN_CHECKS) {
            steps = 0;
            checkCancelled.run();
        }
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
