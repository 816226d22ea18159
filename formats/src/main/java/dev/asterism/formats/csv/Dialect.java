package dev.asterism.formats.csv;

/**
 * How fields are separated and quoted.
 *
 * @param quote {@link #NO_QUOTE} when fields are never quoted
 * @param escape what makes a quote literal inside quotes; doubling it always does
 */
record Dialect(byte delimiter, int quote, int escape) {
    /** Equal to no byte. */
    static final int NO_QUOTE = 256;

    /** The delimiters that people use. */
    static final String DELIMITERS = ",;\t|";

    /** A character as an option would give it. */
    static String spell(int character) {
        return switch (character) {
            case '\t' -> "'\\t'";
            case '\'' -> "''''";
            case NO_QUOTE -> "''";
            default -> "'" + (char) character + "'";
        };
    }

    String describe() {
        return "delimiter " + spell(delimiter)
                + (quote == '"' ? "" : ", quote " + spell(quote))
                + (escape == quote ? "" : ", escape " + spell(escape));
    }
}
