package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.AS_TEXT;
import static dev.asterism.executor.function.Accepts.DATE;
import static dev.asterism.executor.function.Accepts.DOUBLE;
import static dev.asterism.executor.function.Accepts.EXACT;
import static dev.asterism.executor.function.Accepts.INTERVAL;
import static dev.asterism.executor.function.Accepts.REAL;
import static dev.asterism.executor.function.Accepts.TEXT;
import static dev.asterism.executor.function.Accepts.TIME;
import static dev.asterism.executor.function.Accepts.TIMESTAMP;
import static dev.asterism.executor.function.Accepts.WHOLE;
import static dev.asterism.executor.function.Accepts.ZONED;

import dev.asterism.executor.kernel.LastCompiled;
import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.scalar.format.NumberTemplate;
import dev.asterism.executor.scalar.format.TimeTemplate;
import dev.asterism.executor.scalar.text.TextTemplate;
import dev.asterism.executor.scalar.text.Texts;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Functions that write values as text, and read them back, by a template. */
final class FormattingFunctions {
    /** The decimal digits that every value of the type has. */
    private static final int REAL_DIGITS = 6;

    private static final int DOUBLE_DIGITS = 15;

    private FormattingFunctions() {}

    static void define(Overloads functions) {
        defineTimes(functions);
        defineNumbers(functions);
        functions
                .define("format", TEXT, AS_TEXT)
                .optional(1)
                .repeatingLast()
                .returns(DataType.VARCHAR)
                .seesNulls()
                .rows(FormattingFunctions::format);
        functions.define("quote_ident", TEXT).returns(DataType.VARCHAR).rows(row -> Texts.quoteIdentifier(row.text(0)));
        functions
                .define("quote_literal", AS_TEXT)
                .returns(DataType.VARCHAR)
                .rows(row -> Texts.quoteLiteral(row.text(0)));
        functions
                .define("quote_nullable", AS_TEXT)
                .returns(DataType.VARCHAR)
                .seesNulls()
                .rows(row -> row.isNull(0) ? "NULL" : Texts.quoteLiteral(row.text(0)));
    }

    private static void defineTimes(Overloads functions) {
        templated(toChar(functions, TIMESTAMP), TimeTemplate::new, (template, row) -> template.format(row.integer(0)));
        templated(
                toChar(functions, ZONED),
                TimeTemplate::new,
                (template, row) -> template.format(row.integer(0), row.zone()));
        templated(
                toChar(functions, DATE).usesZone(),
                TimeTemplate::new,
                (template, row) -> template.format(TimeValues.toInstant(row.localTime(0), row.zone()), row.zone()));
        templated(toChar(functions, INTERVAL), TimeTemplate::new, (template, row) -> template.format(row.interval(0)));
        templated(
                toChar(functions, TIME),
                TimeTemplate::new,
                (template, row) -> template.format(new Interval(0, 0, row.integer(0))));
        templated(
                functions.define("to_date", TEXT, TEXT).returns(DataType.DATE),
                TimeTemplate::new,
                (template, row) -> template.parseDate(row.text(0)));
        templated(
                functions.define("to_timestamp", TEXT, TEXT).returns(DataType.TIMESTAMP_TZ),
                TimeTemplate::new,
                (template, row) -> template.parseInstant(row.text(0), row.zone()));
        TimeTemplate dayName = new TimeTemplate("FMDay");
        TimeTemplate monthName = new TimeTemplate("FMMonth");
        for (Accepts value : List.of(TIMESTAMP, ZONED)) {
            functions
                    .define("dayname", value)
                    .returns(DataType.VARCHAR)
                    .neverFails()
                    .rows(row -> dayName.format(row.localTime(0)));
            functions
                    .define("monthname", value)
                    .returns(DataType.VARCHAR)
                    .neverFails()
                    .rows(row -> monthName.format(row.localTime(0)));
        }
    }

    private static void defineNumbers(Overloads functions) {
        templated(
                toChar(functions, EXACT),
                NumberTemplate::new,
                (template, row) -> row.isFinite(0) ? template.format(row.decimal(0)) : row.formatted(0));
        for (Accepts value : List.of(DOUBLE, REAL)) {
            templated(
                    toChar(functions, value),
                    NumberTemplate::new,
                    (template, row) -> Double.isFinite(row.floating(0))
                            ? template.format(row.floating(0), value == REAL ? REAL_DIGITS : DOUBLE_DIGITS)
                            : row.formatted(0));
        }
        templated(
                functions.define("to_number", TEXT, TEXT).returns(DataType.NUMERIC),
                NumberTemplate::new,
                (template, row) -> template.parse(row.text(0)));
        functions
                .define("to_hex", WHOLE)
                .returns(DataType.VARCHAR)
                .neverFails()
                .rows(row -> row.type(0).kind() == TypeKind.BIGINT
                        ? Long.toHexString(row.integer(0))
                        : Integer.toHexString((int) row.integer(0)));
    }

    private static Overload toChar(Overloads functions, Accepts value) {
        return functions.define("to_char", value, TEXT).returns(DataType.VARCHAR);
    }

    /** The template is the second argument. */
    private static <T> void templated(
            Overload overload, Function<String, T> compiler, BiFunction<T, Row, @Nullable Object> body) {
        overload.statefulRows(() -> {
            LastCompiled<String, T> templates = new LastCompiled<>(compiler);
            return row -> body.apply(templates.get(row.text(1)), row);
        });
    }

    private static @Nullable String format(Row row) {
        List<@Nullable String> values = new ArrayList<>();
        for (int argument = 1; argument < row.count(); argument++) {
            values.add(row.isNull(argument) ? null : row.text(argument));
        }
        return row.isNull(0) ? null : TextTemplate.fill(row.text(0), values);
    }
}
