package dev.asterism.executor.scalar.json;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes the tokens of a path, each after any white space. A method that finds none takes nothing. */
final class PathScanner {
    private static final Pattern WORD = Pattern.compile("[^\\s?%$.\\[\\]{}()|&!=<>@#,*:\\-+/\\\\\"]++");
    private static final Pattern NUMBER =
            Pattern.compile("(?:(?:0|[1-9]\\d*+)(?:\\.\\d*+)?|\\.\\d++)(?:[eE][+-]?\\d++)?");
    private static final Pattern CODE = Pattern.compile("x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|u\\{(\\p{XDigit}{1,6})}");

    private final String text;
    private int at;

    PathScanner(String text) {
        this.text = text;
    }

    boolean atEnd() {
        skipSpaces();
        return at == text.length();
    }

    boolean take(String symbol) {
        skipSpaces();
        boolean found = text.startsWith(symbol, at);
        at += found ? symbol.length() : 0;
        return found;
    }

    /** Takes one of some characters; 0 if the next is none of them. */
    char takeOneOf(String symbols) {
        return !atEnd() && symbols.indexOf(text.charAt(at)) >= 0 ? text.charAt(at++) : 0;
    }

    void expect(String symbol) {
        if (!take(symbol)) {
            throw unexpected();
        }
    }

    boolean takeWord(String keyword) {
        int before = at;
        boolean found = keyword.equalsIgnoreCase(word());
        at = found ? at : before;
        return found;
    }

    void expectWord(String keyword) {
        if (!takeWord(keyword)) {
            throw unexpected();
        }
    }

    @Nullable
    String word() {
        skipSpaces();
        return match(WORD);
    }

    @Nullable
    String number() {
        skipSpaces();
        return match(NUMBER);
    }

    /** The name that follows a dollar sign at once. */
    @Nullable
    String variable() {
        return text.startsWith("\"", at) ? string() : match(WORD);
    }

    @Nullable
    String string() {
        if (!take("\"")) {
            return null;
        }
        StringBuilder value = new StringBuilder();
        for (char next = next(); next != '"'; next = next()) {
            if (next == '\\') {
                value.appendCodePoint(escaped());
            } else {
                value.append(next);
            }
        }
        if (value.codePoints().anyMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE)) {
            throw unexpected();
        }
        return value.toString();
    }

    String expectString() {
        String value = string();
        if (value == null) {
            throw unexpected();
        }
        return value;
    }

    AsterismException unexpected() {
        return problem(atEnd() ? "it ends too soon" : "syntax error at " + ValueParser.quote(text.substring(at)));
    }

    AsterismException problem(String what) {
        return new AsterismException(
                SqlState.SYNTAX_ERROR, "invalid JSON path %s: %s".formatted(ValueParser.quote(text), what));
    }

    private int escaped() {
        String code = match(CODE);
        if (code != null) {
            int point = Integer.parseInt(code.replaceAll("[xu{}]", ""), 16);
            if (!Character.isValidCodePoint(point)) {
                throw unexpected();
            }
            return point;
        }
        char letter = next();
        if (letter == 'x' || letter == 'u') {
            throw unexpected();
        }
        int control = "btnvfr".indexOf(letter);
        return control < 0 ? letter : '\b' + control;
    }

    private char next() {
        if (at == text.length()) {
            throw unexpected();
        }
        return text.charAt(at++);
    }

    private @Nullable String match(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher.group();
    }

    private void skipSpaces() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }
}
