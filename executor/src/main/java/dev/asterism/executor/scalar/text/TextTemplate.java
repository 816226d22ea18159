package dev.asterism.executor.scalar.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code FORMAT}: fills {@code %[position$][-][width]type} with text ({@code s}), a name ({@code I}) or a literal. */
public final class TextTemplate {
    private static final Pattern PLACEHOLDER = Pattern.compile("%(?:%|(?:(\\d{1,9})\\$)?(-*+)(\\d{1,9}|\\*)?([sIL]))?");

    private TextTemplate() {}

    public static String fill(String template, List<@Nullable String> values) {
        StringBuilder result = new StringBuilder();
        Matcher placeholder = PLACEHOLDER.matcher(template);
        int copied = 0;
        int next = 0;
        while (placeholder.find()) {
            result.append(template, copied, placeholder.start());
            copied = placeholder.end();
            if (placeholder.group().equals("%%")) {
                result.append('%');
                continue;
            }
            if (placeholder.group(4) == null) {
                throw invalid("FORMAT knows only %s, %I, %L and %%");
            }
            String widthText = "*".equals(placeholder.group(3)) ? value(values, next++) : placeholder.group(3);
            long width = widthText == null
                    ? 0
                    : (Long) ValueParser.of(DataType.INTEGER, ZoneOffset.UTC).parse(widthText);
            next = placeholder.group(1) == null ? next : Integer.parseInt(placeholder.group(1)) - 1;
            String text = render(placeholder.group(4), value(values, next++));
            boolean padAtStart = width > 0 && placeholder.group(2).isEmpty();
            result.append(Texts.pad(text, Math.max(Math.abs(width), Texts.length(text)), " ", padAtStart));
            TextLimit.checkValue(result.length());
        }
        return result.append(template, copied, template.length()).toString();
    }

    private static @Nullable String value(List<@Nullable String> values, int index) {
        if (index < 0 || index >= values.size()) {
            throw invalid("FORMAT has no argument " + (index + 1));
        }
        return values.get(index);
    }

    private static String render(String type, @Nullable String value) {
        if (type.equals("s")) {
            return value == null ? "" : value;
        }
        if (type.equals("L")) {
            return value == null ? "NULL" : Texts.quoteLiteral(value);
        }
        if (value == null) {
            throw new AsterismException(SqlState.NULL_VALUE_NOT_ALLOWED, "FORMAT cannot write NULL as a name");
        }
        return Texts.quoteIdentifier(value);
    }

    private static AsterismException invalid(String message) {
        return new AsterismException(SqlState.INVALID_PARAMETER_VALUE, message);
    }
}
