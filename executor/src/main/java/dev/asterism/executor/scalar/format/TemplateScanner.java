package dev.asterism.executor.scalar.format;

import org.jspecify.annotations.Nullable;

/** Reads a template's keywords and the text between them. */
final class TemplateScanner {
    private final String template;
    private int position;

    TemplateScanner(String template) {
        this.template = template;
    }

    boolean atEnd() {
        return position == template.length();
    }

    boolean isAt(String keyword) {
        return template.regionMatches(true, position, keyword, 0, keyword.length());
    }

    /** Takes a keyword in any case, and returns it as it was written; null when it does not come next. */
    @Nullable
    String take(String keyword) {
        if (!isAt(keyword)) {
            return null;
        }
        position += keyword.length();
        return template.substring(position - keyword.length(), position);
    }

    /** Takes one character, or all that double quotes enclose. */
    String takeText() {
        if (take("\\\"") != null) {
            return "\"";
        }
        if (take("\"") == null) {
            return takeCharacter();
        }
        StringBuilder text = new StringBuilder();
        while (!atEnd() && take("\"") == null) {
            text.append(take("\\") != null && atEnd() ? "\\" : takeCharacter());
        }
        return text.toString();
    }

    private String takeCharacter() {
        String character = Character.toString(template.codePointAt(position));
        position += character.length();
        return character;
    }
}
