package dev.asterism.formats.spelling;

import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The conventions of some files: what the options say, or else what the first rows show, or else all the rows. The files
 * are surveyed only when a value raises the question, which in most files none does.
 */
public final class FileConventions implements Conventions {
    private final ValueOptions options;
    private final boolean backslashMarksNull;
    private final Supplier<Evidence> startSurvey;
    private final Supplier<Evidence> wholeSurvey;
    private @Nullable Evidence start;
    private @Nullable Evidence whole;

    /** The flag tells whether {@code \N} means NULL in text, whatever the other columns hold. */
    public FileConventions(
            ValueOptions options,
            boolean backslashMarksNull,
            Supplier<Evidence> startSurvey,
            Supplier<Evidence> wholeSurvey) {
        this.options = options;
        this.backslashMarksNull = backslashMarksNull;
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
        return settle(backslashMarksNull && marker.equals("\\N"), false, evidence -> evidence.marksNull(marker));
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
