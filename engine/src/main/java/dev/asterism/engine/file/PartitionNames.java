package dev.asterism.engine.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names of partitions' folders, such as {@code yr=2024}, as Hive, Spark, Arrow and DuckDB write them. */
final class PartitionNames {
    private static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";
    /** Older versions of DuckDB write this for no value, and others for the word. */
    private static final String NULL_WORD = "NULL";

    private static final Pattern ESCAPED = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final Pattern UNSAFE = Pattern.compile("^\\.|\\.\\z|[\\x00-\\x7F&&[^\\w.-]]");
    private static final HexFormat ESCAPES = HexFormat.of().withPrefix("%").withUpperCase();
    private static final List<DataType> INFERRED =
            List.of(DataType.BIGINT, DataType.DATE, DataType.TIMESTAMP, DataType.BOOLEAN);

    private PartitionNames() {}

    /** The values that the folders in a file's name give their columns, outermost first. */
    static Map<String, @Nullable String> of(String file) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        String[] steps = file.replace(File.separatorChar, '/').split("/", -1);
        for (String folder : Arrays.asList(steps).subList(0, steps.length - 1)) {
            int equals = folder.indexOf('=');
            if (equals > 0) {
                String value = folder.substring(equals + 1);
                values.put(unescape(folder.substring(0, equals)), value.equals(NO_VALUE) ? null : unescape(value));
            }
        }
        return values;
    }

    /** One step of a path, whatever the column and the value hold. */
    static String folder(String column, @Nullable String value) {
        if (value == null) {
            return escape(column) + "=" + NO_VALUE;
        }
        boolean readAsNull = value.equals(NO_VALUE) || value.equals(NULL_WORD);
        return escape(column) + "="
                + (readAsNull ? escapeAll(value.substring(0, 1)) + value.substring(1) : escape(value));
    }

    /** The first type that writes every value just as it stands, so that nothing is lost; or else text. */
    static DataType typeOf(Collection<@Nullable String> values) {
        List<String> given = values.stream()
                .filter(value -> value != null && !value.equals(NULL_WORD))
                .distinct()
                .toList();
        return INFERRED.stream()
                .filter(type -> !given.isEmpty() && given.stream().allMatch(value -> isWrittenAs(type, value)))
                .findFirst()
                .orElse(DataType.VARCHAR);
    }

    static boolean isNull(@Nullable String value, DataType type) {
        return value == null || (value.equals(NULL_WORD) && !type.kind().isText());
    }

    private static boolean isWrittenAs(DataType type, String value) {
        try {
            return ValueFormatter.of(type, ZoneOffset.UTC)
                    .format(ValueParser.of(type, ZoneOffset.UTC).parse(value))
                    .equals(value);
        } catch (AsterismException otherType) {
            return false;
        }
    }

    /** Characters outside ASCII stay as they are, since Spark would read each of their bytes as a character. */
    private static String escape(String text) {
        return UNSAFE.matcher(text).replaceAll(unsafe -> escapeAll(unsafe.group()));
    }

    /** Each byte as a percent sign and two digits. */
    static String escapeAll(String text) {
        return ESCAPES.formatHex(text.getBytes(StandardCharsets.UTF_8));
    }

    private static String unescape(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        return ESCAPED.matcher(text)
                .replaceAll(bytes ->
                        Matcher.quoteReplacement(new String(ESCAPES.parseHex(bytes.group()), StandardCharsets.UTF_8)));
    }
}
