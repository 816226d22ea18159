package dev.asterism.formats.xlsx;

/** What a cell holds, as text that SQL reads. */
record CellValue(Kind kind, String text) {
    static final CellValue EMPTY = new CellValue(Kind.EMPTY, "");

    enum Kind {
        EMPTY,
        NUMBER,
        /** A date, a time or a truth value. */
        TYPED,
        TEXT,
        /** A formula that failed, or that was never computed. */
        ERROR
    }
}
