package dev.asterism.formats.header;

import java.util.List;
import java.util.regex.Pattern;

/** Finds the lines below a table: prose after a blank line, or a count such as {@code (2 rows)}. */
public final class Footer {
    public static final int MAX_LINES = 100;
    public static final String SKIPPED = "below the table skipped";

    private static final Pattern COUNT = Pattern.compile(
            "(?i)\\(\\d+ rows?( affected)?\\)|\\(\\d+ row\\(s\\) affected\\)|\\d+ rows? (selected|in set).*");
    private static final Pattern TOTAL = Pattern.compile("(?i)((grand )?totals?|sum|summe|gesamt):?");

    private static final int LONGEST_TOTAL = 13;

    private final TableOptions options;
    private final int width;
    private final boolean startsTyped;

    Footer(TableOptions options, int width, boolean startsTyped) {
        this.options = options;
        this.width = width;
        this.startsTyped = startsTyped;
    }

    /** The place among a file's last lines at which the footer begins; their number if there is none. */
    public int start(List<Line> last) {
        Integer given = options.footer();
        if (given != null) {
            int start = last.size();
            for (int left = given;
                    left > 0 && start > 0;
                    left -= last.get(start).blank() ? 0 : 1) {
                start--;
            }
            return start;
        }
        int start = detect(last);
        refuseTotal(last, start);
        return start;
    }

    private int detect(List<Line> last) {
        int start = last.size();
        while (start > 0 && mayBelong(last.get(start - 1))) {
            start--;
        }
        // A blank line sets nothing apart if the rows have one between them too.
        boolean doubleSpaced =
                start > 3 && last.get(start - 2).blank() && last.get(start - 4).blank();
        boolean apart = false;
        for (int place = start; place < last.size(); place++) {
            Line line = last.get(place);
            if (line.blank()) {
                apart = !doubleSpaced;
            } else if (isCount(line)
                    || (apart && line.isProse())
                    || (startsTyped && line.width() < width && line.isProse())) {
                return width == 1 ? start : place;
            }
        }
        return last.size();
    }

    private boolean mayBelong(Line line) {
        boolean mayBeRow = width == 1
                || (line.width() == width && (options.namedCsv() || (line.filled() > 1 && line.hasTypedCell())))
                || (line.width() < width && options.padsRows() && !startsTyped);
        return line.blank()
                || isCount(line)
                || (!mayBeRow && (line.isProse() || line.startsComment() || line.isRule()));
    }

    /** Tells whether a row's first value needs quotes, so as not to be taken for a count or a total. */
    public static boolean mayBegin(String value) {
        return (value.length() <= LONGEST_TOTAL && TOTAL.matcher(value).matches())
                || (value.contains(" row") && COUNT.matcher(value).matches());
    }

    private static boolean isCount(Line line) {
        return line.width() == 1
                && line.quotedCells() == 0
                && COUNT.matcher(line.cell(0)).matches();
    }

    /** Loaded as a row, a total would double every sum. */
    private void refuseTotal(List<Line> last, int start) {
        int place = start - 1;
        while (place >= 0 && last.get(place).blank()) {
            place--;
        }
        if (place < 0 || options.namedCsv()) {
            return;
        }
        Line row = last.get(place);
        String label =
                row.cells().stream().filter(cell -> !cell.isEmpty()).findFirst().orElse("");
        if (TOTAL.matcher(label).matches() && row.hasTypedCell() && !row.text().startsWith("\"")) {
            long lines = last.stream().skip(place).filter(line -> !line.blank()).count();
            throw row.doubt("looks like a total; use FOOTER %d to leave it out, or FOOTER %d to load it"
                    .formatted(lines, lines - 1));
        }
    }
}
