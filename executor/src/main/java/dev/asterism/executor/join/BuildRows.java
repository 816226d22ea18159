package dev.asterism.executor.join;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a join's build side, numbered from 0. Threads may share it once it is set up. */
final class BuildRows {
    private static final int MAX_PAGES = Integer.MAX_VALUE / PagedColumn.PAGE_ROWS;

    private final List<DataType> types;
    private final int rowCount;
    private final PagedColumn[] columns;
    private ColumnSource[] sources;

    /** By channel, where the values are of the columns whose pages hold addresses. */
    private final Map<Integer, SharedText> texts;

    private BuildRows(List<DataType> types, List<Batch> pages, int rowCount, Map<Integer, SharedText> texts) {
        this.types = types;
        this.rowCount = rowCount;
        columns = new PagedColumn[types.size()];
        Arrays.setAll(
                columns,
                channel -> new PagedColumn(
                        pages.stream().map(page -> page.flatColumn(channel)).toList()));
        sources = Arrays.copyOf(columns, columns.length, ColumnSource[].class);
        this.texts = new HashMap<>(texts);
        texts.forEach((channel, text) -> sources[channel] = new AddressedText(text, columns[channel]));
    }

    /**
     * The writers' rows. With {@code padded}, a row of NULLs follows them, for an outer join to pair with.
     *
     * @param texts by channel, the columns of which the writers have addresses
     */
    static BuildRows of(
            List<DataType> types, List<PageWriter> writers, boolean padded, Map<Integer, SharedText> texts) {
        PageWriter all = writers.get(0);
        writers.subList(1, writers.size()).forEach(all::absorb);
        if (padded) {
            all.add(nulls(all.types(), 1), 0);
        }
        List<Batch> pages = all.finish();
        if (pages.size() > MAX_PAGES) {
            throw new AsterismException(SqlState.LIMIT_EXCEEDED, "the smaller side of a join has over 2 billion rows");
        }
        return new BuildRows(
                types, pages, pages.stream().mapToInt(Batch::rowCount).sum() - (padded ? 1 : 0), texts);
    }

    static Batch nulls(List<DataType> types, int rowCount) {
        return Batch.of(
                rowCount,
                types.stream()
                        .map(type -> ConstantVector.ofNull(type.layout(), rowCount))
                        .toList());
    }

    List<DataType> types() {
        return types;
    }

    /** The number of rows, which is also the number of the row of NULLs. */
    int rowCount() {
        return rowCount;
    }

    int pageCount() {
        return (rowCount + PagedColumn.PAGE_ROWS - 1) >>> PagedColumn.PAGE_BITS;
    }

    /** The rows in a page, without the row of NULLs. */
    int rowsIn(int page) {
        return Math.min(PagedColumn.PAGE_ROWS, rowCount - (page << PagedColumn.PAGE_BITS));
    }

    FlatVector page(int channel, int page) {
        FlatVector stored = columns[channel].page(page);
        SharedText text = texts.get(channel);
        return text == null ? stored : text.read((LongVector) stored).flatten();
    }

    /** Some rows of a column as integers that are equal only if their values are; null if it holds no such integers. */
    @Nullable
    LongVector integers(int channel, int[] rows, int count) {
        return columns[channel].page(0) instanceof LongVector
                ? (LongVector) columns[channel].gather(rows, count)
                : null;
    }

    /** The bytes of text and binary values in an average row. */
    long averageTextBytes() {
        long bytes = Arrays.stream(columns).mapToLong(PagedColumn::textBytes).sum()
                + texts.values().stream().mapToLong(SharedText::valueBytes).sum();
        return bytes / Math.max(1, rowCount);
    }

    /**
     * Copies a column of shared text that has one page, so that it serves as a dictionary of its own. False, with nothing
     * done, if it has more or there is no room.
     */
    boolean gatherText(int channel, Reservation memory) {
        long bytes = Objects.requireNonNull(texts.get(channel)).valueBytes() + (long) Integer.BYTES * rowCount;
        if (rowCount >= PagedColumn.PAGE_ROWS || !memory.hasRoom(bytes) || !memory.tryGrow(bytes)) {
            return false;
        }
        columns[channel] = new PagedColumn(List.of(page(channel, 0)));
        sources[channel] = columns[channel];
        texts.remove(channel);
        return true;
    }

    ColumnSource source(int channel) {
        return sources[channel];
    }

    /** The number of columns, with those that were added. */
    int width() {
        return sources.length;
    }

    /** Adds a column that has no pages. */
    void add(ColumnSource source) {
        sources = Arrays.copyOf(sources, sources.length + 1);
        sources[sources.length - 1] = source;
    }

    /** Serves a column from another source with the same values. */
    void replace(int channel, ColumnSource source) {
        sources[channel] = source;
    }

    /** The given rows, with no column read yet. */
    Batch select(int[] rows, int count) {
        return Batch.of(rowCount, sources).select(rows, count);
    }

    /** The values of some expressions for each row. A column that is already here is shared. */
    BuildRows compute(List<Expression> expressions, Reservation memory, Run run) {
        Batch[] pages = new Batch[pageCount()];
        run.parallel(pages.length, page -> {
            Batch rows = Batch.of(
                            page(0, page).size(),
                            IntStream.range(0, columns.length)
                                    .mapToObj(channel -> page(channel, page))
                                    .toList())
                    .slice(0, rowsIn(page));
            List<FlatVector> values = new ArrayList<>();
            for (Expression expression : expressions) {
                FlatVector value = Evaluators.evaluator(
                                expression, run.evaluation().reservingText(bytes -> {}))
                        .evaluate(rows)
                        .flatten();
                memory.grow(expression instanceof Column ? 0 : value.retainedBytes());
                values.add(value);
            }
            pages[page] = Batch.of(rows.rowCount(), values);
        });
        return new BuildRows(Expressions.types(expressions), List.of(pages), rowCount, Map.of());
    }

    /** A bitmap of the rows with a NULL in any of the channels; null when there are none. */
    long @Nullable [] withNullIn(int[] channels) {
        long[] bitmap = null;
        for (int channel : channels) {
            for (int page = 0; page < pageCount(); page++) {
                long[] nulls = page(channel, page).nulls();
                for (int word = 0; nulls != null && word < Bitmaps.words(rowsIn(page)); word++) {
                    // The row of NULLs is left out.
                    int rest = rowsIn(page) - word * Long.SIZE;
                    long bits = rest < Long.SIZE ? nulls[word] & ((1L << rest) - 1) : nulls[word];
                    if (bits != 0) {
                        bitmap = bitmap == null ? Bitmaps.allocate(rowCount) : bitmap;
                        bitmap[Bitmaps.words(page << PagedColumn.PAGE_BITS) + word] |= bits;
                    }
                }
            }
        }
        return bitmap;
    }
}
