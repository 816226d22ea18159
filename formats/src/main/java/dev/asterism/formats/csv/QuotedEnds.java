package dev.asterism.formats.csv;

import dev.asterism.formats.chunk.RecordEnds;
import dev.asterism.formats.chunk.Words;

/**
 * Finds the ends of records by looking at nothing but quotes. It must agree with {@link RecordScanner} on where a
 * well-formed quoted field begins and ends.
 */
record QuotedEnds(Dialect dialect) implements RecordEnds {
    @Override
    public String causeOfLongRecord() {
        return "; a quote may never be closed";
    }

    @Override
    public int endOfLastRecord(byte[] data, int length) {
        // A carriage return at the very end may be half of a line end.
        int to = data[length - 1] == '\r' ? length - 1 : length;
        int end = 0;
        int at = 0;
        while (at < to) {
            int opening = nextOpeningQuote(data, at, to);
            for (int i = opening; i > at; i--) {
                if (isLineEnd(data[i - 1])) {
                    end = i;
                    break;
                }
            }
            at = opening == to ? to : RecordScanner.closingQuote(data, opening + 1, to, dialect) + 1;
        }
        return end;
    }

    /** A quote opens a field only when nothing but spaces stands before it in that field. */
    private int nextOpeningQuote(byte[] data, int from, int to) {
        if (dialect.quote() == Dialect.NO_QUOTE) {
            return to;
        }
        for (int at = from; ; at++) {
            at = Words.indexOf(data, at, to, dialect.quote(), dialect.quote());
            if (at == to) {
                return to;
            }
            int before = at - 1;
            while (before >= 0 && data[before] == ' ' && dialect.delimiter() != ' ') {
                before--;
            }
            if (before < 0 || data[before] == dialect.delimiter() || isLineEnd(data[before])) {
                return at;
            }
        }
    }

    private static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }
}
