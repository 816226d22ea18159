package dev.asterism.storage.json;

/** The white space with which an array or an object is printed. */
public enum Spacing {
    /** {@code {"a":1,"b":2}}. */
    NONE(0, "", ":", ","),
    /** {@code {"a": 1, "b": 2}}, as all of {@code JSONB} is printed. */
    AFTER(1, "", ": ", ", "),
    /** {@code {"a" : 1, "b" : 2}}. */
    AROUND_COLONS(2, "", " : ", ", "),
    /** {@code { "a" : 1, "b" : 2 }}. */
    EVERYWHERE(3, " ", " : ", ", "),
    /**
     * Any other. The container ends with its own text, in which {@link #ENTRY} stands for each entry. A key with unusual
     * escapes is written out, followed by {@link #WRITTEN_KEY}.
     */
    TEMPLATE(4, "", "", "");

    static final byte ENTRY = 0;
    static final byte WRITTEN_KEY = 1;

    private static final Spacing[] ALL = values();

    private final int code;
    private final String margin;
    private final String colon;
    private final String comma;

    Spacing(int code, String margin, String colon, String comma) {
        this.code = code;
        this.margin = margin;
        this.colon = colon;
        this.comma = comma;
    }

    static Spacing of(int code) {
        return ALL[code];
    }

    /** The stored number, which is also the place in this list. */
    int code() {
        return code;
    }

    /** What stands before an entry, within the brackets. The entry after the last is the closing bracket. */
    String before(int entry, int entries, boolean object) {
        if (entry == 0 || entry == entries) {
            return margin;
        }
        return object && entry % 2 == 1 ? colon : comma;
    }
}
