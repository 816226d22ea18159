package dev.asterism.formats.spelling;

/** What the values of some files mean, where one alone cannot tell. Threads may share it. */
public interface Conventions {
    DecimalMark decimalMark(int column);

    DateOrder dateOrder(int column);

    /** Tells whether a {@link Spellings#isNullMarker null marker} means NULL in a column of text too. */
    boolean marksNull(String marker);
}
