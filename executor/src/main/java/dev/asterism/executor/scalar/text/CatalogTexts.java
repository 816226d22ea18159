package dev.asterism.executor.scalar.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The texts that PostgreSQL's functions of the catalog read and write. */
public final class CatalogTexts {
    private static final Pattern NAME =
            Pattern.compile("\\s*+(?:\"((?:[^\"]|\"\")++)\"|([a-zA-Z_\\P{ASCII}][\\w$\\P{ASCII}]*+))\\s*+");
    private static final List<String> UNITS = List.of("bytes", "kB", "MB", "GB", "TB", "PB");
    private static final BigDecimal STEP = BigDecimal.valueOf(1024);

    /** An amount that would be shown as this much or more takes the next unit. */
    private static final BigDecimal TOO_LONG = BigDecimal.valueOf(10 * 1024);

    private CatalogTexts() {}

    /** The parts of a name with dots, each in lower case unless it is quoted. Unless {@code strict}, anything may follow them. */
    public static List<String> parseIdentifier(String text, boolean strict) {
        List<String> parts = new ArrayList<>();
        Matcher name = NAME.matcher(text);
        for (int at = 0; name.region(at, text.length()).lookingAt(); at = name.end() + 1) {
            parts.add(
                    name.group(1) != null
                            ? name.group(1).replace("\"\"", "\"")
                            : name.group(2).toLowerCase(Locale.ROOT));
            if (!text.startsWith(".", name.end())) {
                if (strict && name.end() < text.length()) {
                    break;
                }
                return parts;
            }
        }
        throw new AsterismException(SqlState.INVALID_PARAMETER_VALUE, ValueParser.quote(text) + " is not a name");
    }

    /** A number of bytes with a unit, such as {@code 12 MB}. */
    public static String size(BigDecimal bytes) {
        BigDecimal shown = bytes;
        int unit = 0;
        while (shown.abs().compareTo(TOO_LONG) >= 0 && unit < UNITS.size() - 1) {
            shown = bytes.divide(STEP.pow(++unit), 0, RoundingMode.HALF_UP);
        }
        return shown.toPlainString() + " " + UNITS.get(unit);
    }
}
