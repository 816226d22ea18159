package dev.asterism.formats.xlsx;

import dev.asterism.formats.file.BatchWriter;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Writes a workbook of one sheet. A value that Excel's numbers and dates would change is written as text, and text is never a formula. */
public final class XlsxWriter implements BatchWriter {
    private static final int LONGEST_TEXT = 32_767;
    private static final int EXACT_DIGITS = 15;
    private static final int LARGEST_EXPONENT = 290;
    private static final int CELLS_HELD = 4096;

    // Excel counts days from 1900, in which it has a 29 February.
    private static final long SERIAL_OF_1970 = 25_569;
    private static final long FIRST_DAY = LocalDate.of(1900, 3, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    /** What XML would drop, spaces that Excel would trim, and what would be read as one of its escapes. */
    private static final Pattern NEEDS_ESCAPE =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\x{FFFE}\\x{FFFF}]|\\A\\s|\\s\\z|_(?=x\\p{XDigit}{4})");

    private final Workbook workbook;
    private final Worksheet sheet;
    private final List<FileColumn> columns;
    private final List<ValueFormatter> formatters;
    private int line;

    public XlsxWriter(
            OutputStream out, String name, List<FileColumn> columns, FileOptions options, WorkContext context) {
        options.allowOnly("writing an Excel workbook", "FORMAT", "HEADER", "SHEET");
        String title = options.text("SHEET").orElse("Sheet1");
        if (name.matches("(?is).*\\.xls")) {
            throw AsterismException.unsupported("writing Excel's old format").withHint("name the file .xlsx");
        }
        if (!title.matches("(?!')[^\\p{Cntrl}/\\\\?*:\\[\\]]{1,31}(?<!')")) {
            throw FileOptions.invalid(
                    "SHEET takes 1 to 31 characters, none of / \\ ? * : [ ], and no apostrophe at an end");
        }
        requireRoom(columns.size() <= Worksheet.MAX_COLS, "a sheet holds at most %d columns", Worksheet.MAX_COLS);
        this.workbook = new Workbook(out, "Asterism", null);
        this.sheet = workbook.newWorksheet(title);
        this.columns = columns;
        this.formatters = columns.stream()
                .map(column -> ValueFormatter.of(column.type(), context.timeZone()))
                .toList();
        for (int column = 0; column < columns.size(); column++) {
            if (columns.get(column).type().kind() == TypeKind.TIMESTAMP) {
                sheet.width(column, "yyyy-mm-dd hh:mm:ss ".length());
            } else if (columns.get(column).type().kind() == TypeKind.DATE) {
                sheet.width(column, "yyyy-mm-dd  ".length());
            }
        }
        if (options.flag("HEADER").orElse(true)) {
            for (int column = 0; column < columns.size(); column++) {
                writeText(column, columns.get(column).name());
            }
            line++;
        }
    }

    @Override
    public void write(Batch batch) throws IOException {
        List<FlatVector> vectors =
                IntStream.range(0, columns.size()).mapToObj(batch::flatColumn).toList();
        int rowsHeld = Math.max(1, CELLS_HELD / Math.max(1, columns.size()));
        for (int row = 0; row < batch.rowCount(); row++) {
            requireRoom(line < Worksheet.MAX_ROWS, "a sheet holds at most %d rows", Worksheet.MAX_ROWS);
            for (int column = 0; column < columns.size(); column++) {
                FlatVector vector = vectors.get(column);
                if (!vector.isNull(row) && !writeTyped(column, vector, row)) {
                    writeText(column, formatters.get(column).format(vector, row));
                }
            }
            line++;
            if (row % rowsHeld == 0) {
                sheet.flush();
            }
        }
    }

    /** Returns false if Excel has no such value. */
    private boolean writeTyped(int column, FlatVector vector, int row) {
        TypeKind kind = columns.get(column).type().kind();
        if (kind.isNumeric()) {
            return writeNumber(column, formatters.get(column).format(vector, row), kind.isFloating());
        }
        if (!(vector instanceof LongVector numbers)) {
            return false;
        }
        long value = numbers.values()[row];
        if (kind == TypeKind.BOOLEAN) {
            sheet.value(line, column, value != 0);
            return true;
        }
        long day = kind == TypeKind.DATE ? value : Math.floorDiv(value, TimeValues.MICROS_PER_DAY);
        long micros = kind == TypeKind.DATE ? 0 : Math.floorMod(value, TimeValues.MICROS_PER_DAY);
        if (kind == TypeKind.TIMESTAMP_TZ || day < FIRST_DAY || day > LAST_DAY || micros % 1000 != 0) {
            return false;
        }
        double fraction = micros / (double) TimeValues.MICROS_PER_DAY;
        sheet.value(line, column, kind == TypeKind.TIME ? fraction : SERIAL_OF_1970 + day + fraction);
        sheet.style(line, column)
                .format(
                        kind == TypeKind.DATE
                                ? "yyyy-mm-dd"
                                : kind == TypeKind.TIME ? "hh:mm:ss" : "yyyy-mm-dd hh:mm:ss")
                .set();
        return true;
    }

    private boolean writeNumber(int column, String text, boolean isDouble) {
        if (text.equals("NaN") || text.endsWith("Infinity")) {
            return false;
        }
        BigDecimal number = new BigDecimal(text);
        BigDecimal digits = number.stripTrailingZeros();
        boolean fits = (isDouble || digits.precision() <= EXACT_DIGITS) && Math.abs(digits.scale()) <= LARGEST_EXPONENT;
        if (fits) {
            sheet.value(line, column, number);
        }
        return fits;
    }

    private void writeText(int column, String text) {
        requireRoom(text.length() <= LONGEST_TEXT, "a cell holds at most %d characters", LONGEST_TEXT);
        sheet.inlineString(
                line,
                column,
                NEEDS_ESCAPE
                        .matcher(text)
                        .replaceAll(
                                found -> "_x%04X_".formatted((int) found.group().charAt(0))));
    }

    private static void requireRoom(boolean fits, String limit, int most) {
        if (!fits) {
            throw new AsterismException(SqlState.LIMIT_EXCEEDED, limit.formatted(most))
                    .withHint("write CSV or Parquet");
        }
    }

    @Override
    public List<String> finish() throws IOException {
        workbook.finish();
        return List.of();
    }
}
