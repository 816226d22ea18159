package dev.asterism.formats.spelling;

/** What stands before a number's fraction. The other of the two characters may then group its thousands. */
public enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.'),
    /** The file does not tell. */
    UNKNOWN('\0', '\0');

    final char character;
    final char grouping;

    DecimalMark(char character, char grouping) {
        this.character = character;
        this.grouping = grouping;
    }
}
