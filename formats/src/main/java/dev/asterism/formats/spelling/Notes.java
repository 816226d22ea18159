package dev.asterism.formats.spelling;

/** How notices word the guesses about values. Inference tells them before a query's rows are read, and a load as it meets them. */
final class Notes {
    static final String DECIMAL_COMMAS = "numbers have decimal commas";
    static final String SHORT_YEARS = "years of two digits were read as 1970 to 2069";

    private Notes() {}

    static String wordForNull(String word) {
        return "'" + word + "' was read as NULL";
    }

    static String grouping(DecimalMark mark) {
        return mark == DecimalMark.COMMA ? "points separate thousands" : "commas separate thousands";
    }

    static String dateOrder(DateOrder order) {
        return "dates are in the order " + order;
    }
}
