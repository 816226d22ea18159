package dev.asterism.storage.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds time zones by the names that PostgreSQL takes. */
public final class TimeZones {
    private static final Pattern POSIX = Pattern.compile("(?:utc|gmt)?([+-]?)(\\d{1,2})(?::(\\d{2}))?(?::(\\d{2}))?");
    private static final Map<String, String> REGIONS = ZoneId.getAvailableZoneIds().stream()
            .collect(Collectors.toUnmodifiableMap(id -> id.toLowerCase(Locale.ROOT), id -> id));

    private TimeZones() {}

    /**
     * A region, an abbreviation or a POSIX offset, in any case. POSIX counts westwards, so {@code UTC+3} and
     * {@code +03:00} are behind Greenwich.
     */
    public static ZoneId parse(String name) {
        ZoneId zone = find(name);
        if (zone == null) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE, "time zone " + ValueParser.quote(name) + " is not known");
        }
        return zone;
    }

    static @Nullable ZoneId find(String name) {
        String lower = name.trim().toLowerCase(Locale.ROOT);
        ZoneId abbreviated = ZoneAbbreviations.find(lower);
        if (abbreviated != null) {
            return abbreviated;
        }
        String region = REGIONS.get(lower);
        if (region != null) {
            return ZoneId.of(region);
        }
        Matcher posix = POSIX.matcher(lower);
        if (!posix.matches()) {
            return null;
        }
        int sign = posix.group(1).equals("-") ? 1 : -1;
        try {
            return ZoneOffset.ofHoursMinutesSeconds(
                    sign * number(posix.group(2)), sign * number(posix.group(3)), sign * number(posix.group(4)));
        } catch (DateTimeException outOfRange) {
            return null;
        }
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
