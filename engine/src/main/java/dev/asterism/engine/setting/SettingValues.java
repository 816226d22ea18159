package dev.asterism.engine.setting;

import dev.asterism.storage.text.TimeZones;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text of settings. A failure is an {@link IllegalArgumentException} that says what was expected. */
final class SettingValues {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,19}(?:\\.\\d{1,9})?) *(?:([kmgt])i?)?b?");
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9}) *(ms|s|min|h)?");
    private static final Pattern HOURS = Pattern.compile("[+-]?\\d{1,2}(\\.\\d{1,2})?");
    private static final long MIN_MEMORY = 1 << 10;
    private static final int MAX_OFFSET_HOURS = 18;

    private static final int LONGEST_TEXT = 8192;

    private SettingValues() {}

    static String shortText(String text) {
        if (text.length() > LONGEST_TEXT) {
            throw new IllegalArgumentException("at most " + LONGEST_TEXT + " characters");
        }
        return text;
    }

    static boolean onOrOff(String text) {
        return switch (lower(text)) {
            case "on", "true", "yes", "1" -> true;
            case "off", "false", "no", "0" -> false;
            default -> throw new IllegalArgumentException("on or off");
        };
    }

    static int count(String text, int maximum) {
        int value = lower(text).matches("\\d{1,9}") ? Integer.parseInt(lower(text)) : 0;
        if (value < 1 || value > maximum) {
            throw new IllegalArgumentException("a whole number from 1 to " + maximum);
        }
        return value;
    }

    static long bytes(String text) {
        Matcher size = SIZE.matcher(lower(text));
        if (size.matches()) {
            int shift = size.group(2) == null ? 0 : 10 * (1 + "kmgt".indexOf(size.group(2)));
            long bytes = (long) Math.scalb(Double.parseDouble(size.group(1)), shift);
            if (bytes >= MIN_MEMORY) {
                return bytes;
            }
        }
        throw new IllegalArgumentException("a size of at least 1k, such as '256m' or '2g'");
    }

    static Duration duration(String text) {
        Matcher duration = DURATION.matcher(lower(text));
        if (!duration.matches()) {
            throw new IllegalArgumentException("milliseconds, or a time such as '30s' or '5min'");
        }
        long amount = Long.parseLong(duration.group(1));
        return switch (Objects.requireNonNullElse(duration.group(2), "ms")) {
            case "s" -> Duration.ofSeconds(amount);
            case "min" -> Duration.ofMinutes(amount);
            case "h" -> Duration.ofHours(amount);
            default -> Duration.ofMillis(amount);
        };
    }

    /** As in PostgreSQL, a bare number counts hours east of Greenwich, and other offsets count westwards. */
    static ZoneId zone(String text) {
        if (!HOURS.matcher(text).matches()) {
            return TimeZones.parse(text);
        }
        double hours = Double.parseDouble(text);
        if (Math.abs(hours) > MAX_OFFSET_HOURS) {
            throw new IllegalArgumentException("a zone's name, or at most 18 hours");
        }
        return ZoneOffset.ofTotalSeconds((int) Math.round(hours * 3600));
    }

    /** Text that {@link #zone} reads as this zone. */
    static String spell(ZoneId zone) {
        if (zone.normalized() instanceof ZoneOffset offset
                && !ZoneId.getAvailableZoneIds().contains(zone.getId())) {
            return offset.equals(ZoneOffset.UTC) ? "UTC" : "UTC" + ZoneOffset.ofTotalSeconds(-offset.getTotalSeconds());
        }
        return zone.getId();
    }

    private static String lower(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }
}
