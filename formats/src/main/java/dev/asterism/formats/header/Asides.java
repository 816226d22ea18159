package dev.asterism.formats.header;

import dev.asterism.formats.spelling.Spellings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells the rows of one table from the comments, rules and repeated headers among them. Threads may share it. */
public final class Asides {
    public static final String BLANK = "of nothing but delimiters skipped; KEEP_BLANK_ROWS loads such lines as NULLs";

    private static final String COMMENT = "of comment skipped";
    private static final String HEADER = "of the header skipped";
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final TableOptions options;
    private final int width;
    private final @Nullable Line header;
    private final @Nullable Line rule;
    /** Whether the first column holds numbers or dates, so that a line which begins with words is no row. */
    private final boolean startsTyped;

    /** The sample begins with the header, if there is one. */
    public Asides(Sample table, @Nullable Line header, int width, TableOptions options) {
        List<Line> lines = table.filledRows();
        this.options = options;
        this.width = width;
        this.header = header;
        this.rule = header != null && lines.size() > 1 && lines.get(1).isRule() ? lines.get(1) : null;
        this.startsTyped = !lines.isEmpty() && table.below(lines.get(0), 0).isMostlyTyped();
    }

    /** The dashes under the header. */
    public Optional<Line> rule() {
        return Optional.ofNullable(rule);
    }

    /** A line that begins with none of these is a row. */
    public List<String> beginnings() {
        List<String> beginnings = new ArrayList<>(List.of(Objects.requireNonNullElse(options.comment(), "#")));
        if (header != null) {
            beginnings.addAll(List.of(header.text(), BYTE_ORDER_MARK));
        }
        rule().map(Line::text).ifPresent(beginnings::add);
        beginnings.removeIf(String::isEmpty);
        return beginnings;
    }

    /** Why a line is skipped, as a notice says it; null for a row. Throws if it could be either. */
    public @Nullable String reasonToSkip(Line line) {
        if (repeatsHeader(line) || (rule != null && line.text().equals(rule.text()))) {
            return HEADER;
        }
        return isComment(line) ? COMMENT : null;
    }

    /** In a single column, the name may well be a value too. */
    private boolean repeatsHeader(Line line) {
        return header != null
                && (width > 1 || startsTyped)
                && (line.text().equals(BYTE_ORDER_MARK + header.text())
                        || (line.text().equals(header.text()) && line.cells().equals(header.cells())));
    }

    private boolean isComment(Line line) {
        String mark = options.comment();
        if (mark != null) {
            return !mark.isEmpty() && line.text().startsWith(mark);
        }
        if (!line.text().startsWith("#") || line.nextLine() > line.line() + 1) {
            return false;
        }
        if (line.width() != width) {
            return line.startsComment();
        }
        if (options.namedCsv() || Spellings.meansNoValue(line.cell(0))) {
            return false;
        }
        boolean words = line.startsComment() && (line.spaced() || line.filled() == 1) && !line.hasTypedCell();
        if (words && startsTyped) {
            return true;
        }
        if (words || startsTyped) {
            throw line.doubt("could be a comment or a row; use COMMENT '#' or COMMENT ''");
        }
        return false;
    }

    public Footer footer() {
        return new Footer(options, width, startsTyped);
    }
}
