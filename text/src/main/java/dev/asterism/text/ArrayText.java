package dev.asterism.text;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The text of an array and of a row, as PostgreSQL writes them, from the texts of their values. */
public final class ArrayText {
    static final String SPACES = " \t\n\r\u000B\f";

    /** Why a text is not read as an array. */
    public enum Fault {
        MALFORMED,
        SEVERAL_DIMENSIONS,
        OTHER_LOWER_BOUND
    }

    /** The failure of {@link #parse}. */
    public static final class Unreadable extends IllegalArgumentException {
        private static final long serialVersionUID = 1L;

        private final Fault fault;

        Unreadable(Fault fault) {
            super(fault.name());
            this.fault = fault;
        }

        public Fault fault() {
            return fault;
        }
    }

    private ArrayText() {}

    /** The text of each element, in the forms that PostgreSQL reads. */
    public static List<@Nullable String> parse(String text) {
        return new ArrayScanner(text).elements();
    }

    /** Such as <code>{1,NULL,"a b"}</code>. */
    public static String array(List<? extends @Nullable String> elements) {
        StringJoiner text = new StringJoiner(",", "{", "}");
        for (String element : elements) {
            if (element == null) {
                text.add("NULL");
            } else if (element.equalsIgnoreCase("NULL") || needsQuotes(element, "{},\"\\")) {
                text.add('"' + element.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
            } else {
                text.add(element);
            }
        }
        return text.toString();
    }

    /** Such as {@code (1,,"a b")}, in which a NULL has no text. */
    public static String row(List<? extends @Nullable String> fields) {
        StringJoiner text = new StringJoiner(",", "(", ")");
        for (String field : fields) {
            if (field != null && needsQuotes(field, "(),\"\\")) {
                text.add('"' + field.replace("\\", "\\\\").replace("\"", "\"\"") + '"');
            } else {
                text.add(field == null ? "" : field);
            }
        }
        return text.toString();
    }

    /** Within an array or a row, a truth value is one letter. */
    public static String truth(boolean value) {
        return value ? "t" : "f";
    }

    private static boolean needsQuotes(String value, String marks) {
        return value.isEmpty() || value.chars().anyMatch(each -> marks.indexOf(each) >= 0 || SPACES.indexOf(each) >= 0);
    }
}
