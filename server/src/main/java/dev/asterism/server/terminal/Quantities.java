package dev.asterism.server.terminal;

import java.util.Locale;

/** Counts and times as people read them. */
public final class Quantities {
    private Quantities() {}

    /** Such as "1 row" or "1,500 rows". */
    public static String count(long count, String noun) {
        StringBuilder text = new StringBuilder().append(count);
        for (int comma = text.length() - 3; comma > 0; comma -= 3) {
            text.insert(comma, ',');
        }
        return text.append(' ').append(noun).append(count == 1 ? "" : "s").toString();
    }

    /** The time since a reading of {@link System#nanoTime}. */
    public static String timeSince(long startNanos) {
        double millis = (double) (System.nanoTime() - startNanos) / 1e6;
        return millis < 1000
                ? String.format(Locale.ROOT, "%.1f ms", millis)
                : String.format(Locale.ROOT, "%.2f s", millis / 1000);
    }
}
