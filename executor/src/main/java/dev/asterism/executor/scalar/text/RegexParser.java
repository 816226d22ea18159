package dev.asterism.executor.scalar.text;

import com.google.re2j.Pattern;
import dev.asterism.executor.scalar.text.RegexTree.Anchor;
import dev.asterism.executor.scalar.text.RegexTree.Choice;
import dev.asterism.executor.scalar.text.RegexTree.Group;
import dev.asterism.executor.scalar.text.RegexTree.Preference;
import dev.asterism.executor.scalar.text.RegexTree.Repeat;
import dev.asterism.executor.scalar.text.RegexTree.Sequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Takes apart what {@link RegexTranslator} wrote, once RE2 has found it well formed. */
final class RegexParser {
    private final String pattern;
    private final Map<String, RegexAtom> atoms = new HashMap<>();
    private int position;
    private int groups;

    /** RE2's flags, as they are at the position. */
    private int flags;

    private RegexParser(String pattern, int flags) {
        this.pattern = pattern;
        this.flags = flags;
    }

    static RegexTree parse(String pattern, int flags) {
        return new RegexParser(pattern, flags).choice();
    }

    private RegexTree choice() {
        List<RegexTree> branches = new ArrayList<>();
        do {
            List<RegexTree> parts = new ArrayList<>();
            while (position < pattern.length() && !isAt("|") && !isAt(")")) {
                parts.add(repeated(part()));
            }
            branches.add(new Sequence(parts));
        } while (take("|"));
        return branches.size() == 1 ? branches.get(0) : new Choice(branches);
    }

    private RegexTree repeated(RegexTree body) {
        String bounds = take("*") ? "0," : take("+") ? "1," : take("?") ? "0,1" : take("{") ? takeThrough("}") : null;
        if (bounds == null) {
            return body;
        }
        String[] counts = bounds.split(",", -1);
        String most = counts[counts.length - 1];
        Preference written = take("?") ? Preference.SHORTEST : Preference.LONGEST;
        return new Repeat(
                body,
                Integer.parseInt(counts[0]),
                most.isEmpty() ? -1 : Integer.parseInt(most),
                counts.length == 1 ? Preference.NONE : written);
    }

    private RegexTree part() {
        for (String opening : RegexTranslator.LOOKS) {
            if (take("(" + opening)) {
                return new RegexTree.Look(body(flags), opening.contains("<"), opening.contains("!"));
            }
        }
        if (take(RegexTranslator.BACK_REFERENCE)) {
            return new RegexTree.BackReference(
                    Integer.parseInt(takeThrough(";")), (flags & Pattern.CASE_INSENSITIVE) != 0);
        }
        if (take("(")) {
            return group();
        }
        boolean lines = (flags & Pattern.MULTILINE) != 0;
        String token = token();
        return switch (token) {
            case "^" -> lines ? Anchor.LINE_START : Anchor.TEXT_START;
            case "$" -> lines ? Anchor.LINE_END : Anchor.TEXT_END;
            case "\\A" -> Anchor.TEXT_START;
            case "\\z" -> Anchor.TEXT_END;
            case "\\b" -> Anchor.WORD_EDGE;
            case "\\B" -> Anchor.NO_WORD_EDGE;
            case RegexTranslator.WORD_START -> Anchor.WORD_START;
            case RegexTranslator.WORD_END -> Anchor.WORD_END;
            default -> atoms.computeIfAbsent(flags + " " + token, key -> RegexAtom.of(token, flags));
        };
    }

    private RegexTree group() {
        int outside = flags;
        boolean named = take("?P<") || take("?<");
        if (named) {
            takeThrough(">");
        }
        int number = !named && take("?") ? 0 : ++groups;
        if (number == 0 && !readFlags()) {
            return new Sequence(List.of());
        }
        return number == 0 ? body(outside) : new Group(number, body(outside));
    }

    /** Reads through the closing parenthesis, after which the given flags hold again. */
    private RegexTree body(int flagsOutside) {
        RegexTree body = choice();
        position++;
        flags = flagsOutside;
        return body;
    }

    /** Reads the rest of {@code (?i)} or {@code (?i:}, and says whether a body follows. */
    private boolean readFlags() {
        boolean on = true;
        while (!isAt(":") && !isAt(")")) {
            char letter = pattern.charAt(position++);
            int flag = switch (letter) {
                case 'i' -> Pattern.CASE_INSENSITIVE;
                case 's' -> Pattern.DOTALL;
                case 'm' -> Pattern.MULTILINE;
                default -> 0;
            };
            on &= letter != '-';
            flags = on ? flags | flag : flags & ~flag;
        }
        return pattern.charAt(position++) == ':';
    }

    /** A character, an escape or a class. */
    private String token() {
        int start = position;
        if (take("[")) {
            while (!take("]")) {
                if (isAt("[:") && pattern.indexOf(":]", position + 2) >= 0) {
                    takeThrough(":]");
                } else {
                    position += isAt("\\") ? 2 : 1;
                }
            }
        } else if (take("\\x{")) {
            takeThrough("}");
        } else if (take("\\0")) {
            while (position < Math.min(start + 4, pattern.length())
                    && Character.digit(pattern.charAt(position), 8) >= 0) {
                position++;
            }
        } else {
            position = pattern.offsetByCodePoints(position, isAt("\\") ? 2 : 1);
        }
        return pattern.substring(start, position);
    }

    /** The text before an ending, which is taken too. */
    private String takeThrough(String ending) {
        String text = pattern.substring(position, pattern.indexOf(ending, position));
        position += text.length() + ending.length();
        return text;
    }

    private boolean isAt(String text) {
        return pattern.startsWith(text, position);
    }

    private boolean take(String text) {
        boolean found = isAt(text);
        position += found ? text.length() : 0;
        return found;
    }
}
