package dev.asterism.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits the text of an array, such as <code>{1, NULL, "a \"b\""}</code>, into those of its elements. */
final class ArrayScanner {
    private static final Pattern BOUNDS = Pattern.compile("\\[(?:([-+]?\\d{1,9}):)?([-+]?\\d{1,9})]");

    private final String text;
    private final StringBuilder element = new StringBuilder();
    private int at;

    ArrayScanner(String text) {
        this.text = text;
    }

    List<@Nullable String> elements() {
        skipSpaces();
        int declared = declaredLength();
        require(take('{'));
        skipSpaces();
        if (take('{')) {
            throw new ArrayText.Unreadable(ArrayText.Fault.SEVERAL_DIMENSIONS);
        }
        List<@Nullable String> elements = new ArrayList<>();
        if (!take('}')) {
            do {
                skipSpaces();
                element.setLength(0);
                elements.add(take('"') ? quoted() : unquoted());
            } while (take(','));
            require(take('}'));
        }
        skipSpaces();
        require(at == text.length() && (declared < 0 || declared == elements.size()));
        return elements;
    }

    /** Reads {@code [1:3]=}; negative if there is no such thing. */
    private int declaredLength() {
        Matcher bounds = BOUNDS.matcher(text).region(at, text.length());
        if (!bounds.lookingAt()) {
            return -1;
        }
        at = bounds.end();
        skipSpaces();
        if (take('[')) {
            throw new ArrayText.Unreadable(ArrayText.Fault.SEVERAL_DIMENSIONS);
        }
        if (bounds.group(1) != null && Integer.parseInt(bounds.group(1)) != 1) {
            throw new ArrayText.Unreadable(ArrayText.Fault.OTHER_LOWER_BOUND);
        }
        int length = Integer.parseInt(bounds.group(2));
        require(length > 0 && take('='));
        skipSpaces();
        return length;
    }

    private String quoted() {
        while (!take('"')) {
            take('\\');
            element.append(next());
        }
        skipSpaces();
        return element.toString();
    }

    /** Reads up to a comma or the end, less the last spaces. */
    private @Nullable String unquoted() {
        boolean escapes = false;
        int length = 0;
        while (!isAt(',') && !isAt('}')) {
            boolean escaped = take('\\');
            char next = next();
            require(escaped || (next != '{' && next != '"'));
            element.append(next);
            escapes |= escaped;
            length = escaped || ArrayText.SPACES.indexOf(next) < 0 ? element.length() : length;
        }
        require(length > 0);
        String value = element.substring(0, length);
        return !escapes && value.equalsIgnoreCase("NULL") ? null : value;
    }

    private void skipSpaces() {
        while (at < text.length() && ArrayText.SPACES.indexOf(text.charAt(at)) >= 0) {
            at++;
        }
    }

    private boolean isAt(char wanted) {
        return at < text.length() && text.charAt(at) == wanted;
    }

    private boolean take(char wanted) {
        boolean found = isAt(wanted);
        at += found ? 1 : 0;
        return found;
    }

    private char next() {
        require(at < text.length());
        return text.charAt(at++);
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new ArrayText.Unreadable(ArrayText.Fault.MALFORMED);
        }
    }
}
