package dev.asterism.formats.csv;

import dev.asterism.formats.spelling.Conventions;
import dev.asterism.formats.spelling.DateOrder;
import dev.asterism.formats.spelling.DecimalMark;
import dev.asterism.formats.spelling.Evidence;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The conventions of some files: what the options say, or else what the first rows show, or else all the rows. The files
 * are surveyed only when a value raises the question, which in most files none does.
 */
final class FileConventions implements Conventions {
    private final CsvOptions options;
    private final Supplier<Evidence> startSurvey;
    private final Supplier<Evidence> wholeSurvey;
    private @Nullable Evidence start;
    private @Nullable Evidence whole;

    FileConventions(CsvOptions options, Supplier<Evidence> startSurvey, Supplier<Evidence> wholeSurvey) {
        this.options = options;
        this.startSurvey = startSurvey;
        this.wholeSurvey = wholeSurvey;
    }

    @Override
    public DecimalMark decimalMark(int column) {
        return settle(options.decimalMark(), DecimalMark.UNKNOWN, evidence -> evidence.decimalMark(column));
    }

    @Override
    public DateOrder dateOrder(int column) {
        return settle(options.dateOrder(), DateOrder.UNKNOWN, evidence -> evidence.dateOrder(column));
    }

    @Override
    public boolean marksNull(String marker) {
        return settle(false, false, evidence -> evidence.marksNull(marker));
    }

    private synchronized <T> T settle(T given, T open, Function<Evidence, T> question) {
        if (!given.equals(open)) {
            return given;
        }
        start = start == null ? startSurvey.get() : start;
        T early = question.apply(start);
        if (!early.equals(open)) {
            return early;
        }
        whole = whole == null ? wholeSurvey.get() : whole;
        return question.apply(whole);
    }
}
