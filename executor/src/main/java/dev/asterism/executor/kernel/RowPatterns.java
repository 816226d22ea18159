package dev.asterism.executor.kernel;

import dev.asterism.executor.scalar.text.Needle;
import dev.asterism.executor.scalar.text.Regex;
import dev.asterism.executor.scalar.text.RegexMatcher;
import dev.asterism.storage.vector.BytesVector;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Matches each row's first argument against its second, which is a regular expression. The last one is kept, since it is
 * nearly always the same in every row. For one thread.
 */
public final class RowPatterns {
    private record Compiled(String source, String option, Regex regex, RegexMatcher matcher) {}

    private final BiFunction<String, String, Regex> compiler;
    private final Function<Row, String> options;
    private @Nullable Compiled last;

    /** The compiler gets a pattern and the row's option, such as its flags. */
    public RowPatterns(BiFunction<String, String, Regex> compiler, Function<Row, String> options) {
        this.compiler = compiler;
        this.options = options;
    }

    /** A matcher that is turned to the row's text. */
    public RegexMatcher matcher(Row row) {
        BytesVector texts = row.vector(0);
        int slot = row.slot(0);
        return compiled(row).matcher().in(texts.data(), texts.offsets()[slot], texts.offsets()[slot + 1]);
    }

    public @Nullable Needle needle(Row row) {
        return compiled(row).regex().needle();
    }

    private Compiled compiled(Row row) {
        String source = row.text(1);
        String option = options.apply(row);
        if (last == null || !source.equals(last.source()) || !option.equals(last.option())) {
            Regex regex = compiler.apply(source, option);
            last = new Compiled(
                    source, option, regex, regex.matcher(row.context().checkCancelled()));
        }
        return last;
    }
}
