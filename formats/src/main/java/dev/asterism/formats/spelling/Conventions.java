package dev.asterism.formats.spelling;

/** What the values of some files mean, where one alone cannot tell. Threads may share it. */
public interface Conventions {
    /** For values that a format spells in one way. */
    Conventions PLAIN = new Conventions() {
        @Override
        public DecimalMark decimalMark(int column) {
            return DecimalMark.POINT;
        }

        @Override
        public DateOrder dateOrder(int column) {
            return DateOrder.UNKNOWN;
        }

        @Override
        public boolean marksNull(String marker) {
            return false;
        }
    };

    DecimalMark decimalMark(int column);

    DateOrder dateOrder(int column);

    /** Tells whether a {@link Spellings#isNullMarker null marker} means NULL in a column of text too. */
    boolean marksNull(String marker);
}
