package dev.asterism.executor.sort;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import dev.asterism.storage.vector.WideVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows copied into pages of flat columns. A row's id is its page and its place there, so ids rise with each append but
 * have gaps where one buffer has absorbed another. One thread appends; after that any number may read.
 */
public final class RowBuffer implements AutoCloseable {
    private static final int PAGE_SHIFT = 12;
    private static final int PAGE_ROWS = 1 << PAGE_SHIFT;
    private static final int MAX_PAGES = 1 << (Integer.SIZE - 2 - PAGE_SHIFT);

    private static final long LONG_PAGE_BYTES = 2 << 20;

    private final List<DataType> types;
    private final Allowance memory;
    private final List<RowBuffer> absorbed = new ArrayList<>();

    /** Column by column, then page by page. */
    private final FlatVector[][] pages;

    /** The arrays of the pages of long columns, and the low halves of wide ones. */
    private final long[][][] longs;

    /** For a column whose values are not their own keys, the keys of the pages that were last sorted. */
    private final FlatVector[][] keyPages;

    private final boolean[] nullable;
    private final boolean[] hasHighs;

    /** The last page, while it is filling. */
    private final List<VectorBuilder> builders = new ArrayList<>();

    private int[] pageSizes = new int[1];
    private int pageCount;
    private boolean filling;
    private long fillingBytes;
    private int size;

    public RowBuffer(List<DataType> types, Reservation reservation) {
        this.types = types;
        memory = new Allowance(reservation);
        pages = new FlatVector[types.size()][1];
        longs = new long[types.size()][1][];
        keyPages = new FlatVector[types.size()][0];
        nullable = new boolean[types.size()];
        hasHighs = new boolean[types.size()];
    }

    /** The place of a row in its page. */
    public static int place(int id) {
        return id & (PAGE_ROWS - 1);
    }

    static int pageOf(int id) {
        return id >>> PAGE_SHIFT;
    }

    public List<DataType> types() {
        return types;
    }

    public int size() {
        return size;
    }

    /** The bytes reserved for the rows that were appended. */
    long appendedBytes() {
        return memory.held();
    }

    /** What an append may take besides its rows, since the arrays of a page that is filling grow by doubling. */
    long growthBytes() {
        return filling ? fillingBytes : 0;
    }

    public void append(Batch batch) {
        FlatVector[] columns = new FlatVector[types.size()];
        Arrays.setAll(columns, batch::flatColumn);
        for (int from = 0; from < batch.rowCount(); ) {
            if (!filling) {
                startPage(Math.min(PAGE_ROWS, size + batch.rowCount()));
            }
            int count = Math.min(batch.rowCount() - from, PAGE_ROWS - pageSizes[pageCount - 1]);
            fill(columns, from, count);
            from += count;
        }
    }

    /** Has the next rows start a new page if this one has much text, so that no array grows large. It leaves a gap in the ids. */
    void endLongPage() {
        filling &= fillingBytes < LONG_PAGE_BYTES + 2L * Long.BYTES * PAGE_ROWS * types.size();
    }

    /** Takes over another buffer's rows and memory, without copying. */
    public void absorb(RowBuffer other) {
        absorbed.add(other);
        filling = false;
        for (int page = 0; page < other.pageCount; page++) {
            addPage();
            pageSizes[pageCount - 1] = other.pageSizes[page];
            for (int column = 0; column < pages.length; column++) {
                setLastPage(column, other.pages[column][page]);
            }
        }
        size += other.size;
    }

    /** Every id, rising. The caller reserves the array. */
    public int[] ids() {
        int[] ids = new int[size];
        int next = 0;
        for (int page = 0; page < pageCount; page++) {
            for (int place = 0; place < pageSizes[page]; place++) {
                ids[next++] = page << PAGE_SHIFT | place;
            }
        }
        return ids;
    }

    /** The vector that holds a row's value, at the row's {@link #place}. */
    public FlatVector page(int column, int id) {
        return pages[column][id >>> PAGE_SHIFT];
    }

    /** The pages of a column, in its type's key form. Their memory was reserved with the values. */
    FlatVector[] keyPages(int column) {
        if (KeyForm.isPlain(types.get(column))) {
            return pages[column];
        }
        synchronized (keyPages) {
            FlatVector[] keys = keyPages[column].length == pageCount
                    ? keyPages[column]
                    : Arrays.copyOf(keyPages[column], pageCount);
            for (int page = 0; page < pageCount; page++) {
                if (keys[page] == null || keys[page].size() != pageSizes[page]) {
                    keys[page] = KeyForm.of(types.get(column)).keys(pages[column][page]);
                }
            }
            keyPages[column] = keys;
            return keys;
        }
    }

    boolean mayHaveNulls(int column) {
        return nullable[column];
    }

    /** Whether a column is long, or wide with every value in its low half. */
    boolean fitsLong(int column) {
        DataType type = types.get(column);
        return type.layout() == Layout.LONG || (type.kind() == TypeKind.DECIMAL && !hasHighs[column]);
    }

    /** Whether two rows have equal values in a column, or both have NULL. */
    public boolean notDistinct(int column, int id, int otherId) {
        return ValueOrder.notDistinct(
                types.get(column), page(column, id), place(id), page(column, otherId), place(otherId));
    }

    /** The rows with {@code count} consecutive entries of {@code ids}. A column is gathered when first asked for. */
    public Batch lazyRows(int[] ids, int from, int count) {
        List<ColumnSource> columns = new ArrayList<>();
        for (int column = 0; column < pages.length; column++) {
            int channel = column;
            columns.add(new ColumnSource() {
                @Override
                public Vector load() {
                    return column(channel, ids, from, count);
                }

                @Override
                public Vector gather(int[] rows, int rowCount) {
                    int[] chosen = new int[rowCount];
                    Arrays.setAll(chosen, i -> ids[from + rows[i]]);
                    return column(channel, chosen, 0, rowCount);
                }
            });
        }
        return Batch.of(count, columns);
    }

    /** One column of the rows with {@code count} consecutive entries of {@code ids}. */
    private FlatVector column(int column, int[] ids, int from, int count) {
        long[] nulls = nullable[column] ? nulls(column, ids, from, count) : null;
        return switch (types.get(column).layout()) {
            case LONG -> new LongVector(gatherLongs(column, ids, from, count), count, nulls);
            case DOUBLE -> new DoubleVector(gatherDoubles(column, ids, from, count), count, nulls);
            case WIDE ->
                new WideVector(
                        gatherHighs(column, ids, from, count), gatherLongs(column, ids, from, count), count, nulls);
            case BYTES -> gatherBytes(column, ids, from, count, nulls);
        };
    }

    @Override
    public void close() {
        memory.close();
        absorbed.forEach(RowBuffer::close);
    }

    private long[] gatherLongs(int column, int[] ids, int from, int count) {
        long[] values = new long[count];
        gatherLongs(column, ids, from, count, values, 0);
        return values;
    }

    /** Copies the values of a long column, or the low halves of a wide one. Few steps for each row let misses overlap. */
    void gatherLongs(int column, int[] ids, int from, int count, long[] out, int at) {
        long[][] source = longs[column];
        for (int i = 0; i < count; i++) {
            int id = ids[from + i];
            out[at + i] = source[id >>> PAGE_SHIFT][place(id)];
        }
    }

    private double[] gatherDoubles(int column, int[] ids, int from, int count) {
        double[] values = new double[count];
        for (int i = 0; i < count; i++) {
            int id = ids[from + i];
            values[i] = ((DoubleVector) page(column, id)).values()[place(id)];
        }
        return values;
    }

    private long @Nullable [] gatherHighs(int column, int[] ids, int from, int count) {
        if (!hasHighs[column]) {
            return null;
        }
        long[] highs = new long[count];
        for (int i = 0; i < count; i++) {
            highs[i] = ((WideVector) page(column, ids[from + i])).high(place(ids[from + i]));
        }
        return highs;
    }

    /** Finds where every value is before copying any, so that the misses overlap. */
    private BytesVector gatherBytes(int column, int[] ids, int from, int count, long @Nullable [] nulls) {
        int[] starts = new int[count];
        int[] offsets = new int[count + 1];
        long total = 0;
        for (int i = 0; i < count; i++) {
            int id = ids[from + i];
            int[] source = ((BytesVector) page(column, id)).offsets();
            starts[i] = source[place(id)];
            total += source[place(id) + 1] - starts[i];
            offsets[i + 1] = (int) total;
        }
        byte[] data = new byte[BytesVector.checkedLength(total)];
        for (int i = 0; i < count; i++) {
            byte[] source = ((BytesVector) page(column, ids[from + i])).data();
            System.arraycopy(source, starts[i], data, offsets[i], offsets[i + 1] - offsets[i]);
        }
        return new BytesVector(data, offsets, count, nulls);
    }

    private void setLastPage(int column, FlatVector page) {
        pages[column][pageCount - 1] = page;
        nullable[column] |= page.mayHaveNulls();
        if (page instanceof LongVector vector) {
            longs[column][pageCount - 1] = vector.values();
        } else if (page instanceof WideVector vector) {
            longs[column][pageCount - 1] = vector.lows();
            hasHighs[column] |= vector.highs() != null;
        }
    }

    private long @Nullable [] nulls(int column, int[] ids, int from, int count) {
        long[] nulls = null;
        for (int i = 0; i < count; i++) {
            int id = ids[from + i];
            if (page(column, id).isNull(place(id))) {
                if (nulls == null) {
                    nulls = Bitmaps.allocate(count);
                }
                Bitmaps.set(nulls, i);
            }
        }
        return nulls;
    }

    private void addPage() {
        if (pageCount == MAX_PAGES) {
            throw new AsterismException(
                    SqlState.LIMIT_EXCEEDED, "one operator holds more than %d rows".formatted(MAX_PAGES * PAGE_ROWS));
        }
        if (pageCount == pageSizes.length) {
            pageSizes = Arrays.copyOf(pageSizes, 2 * pageCount);
            Arrays.setAll(pages, column -> Arrays.copyOf(pages[column], 2 * pageCount));
            Arrays.setAll(longs, column -> Arrays.copyOf(longs[column], 2 * pageCount));
        }
        pageCount++;
    }

    private void startPage(int expectedRows) {
        addPage();
        fillingBytes = (long) Long.BYTES * expectedRows * types.size();
        memory.grow(fillingBytes);
        builders.clear();
        types.forEach(type -> builders.add(new VectorBuilder(type.layout(), expectedRows)));
        filling = true;
    }

    private void fill(FlatVector[] columns, int from, int count) {
        long expected = 0;
        for (FlatVector column : columns) {
            expected += column instanceof BytesVector bytes
                    ? bytes.offsets()[from + count] - bytes.offsets()[from]
                    : (long) Long.BYTES * count;
        }
        memory.grow(expected);
        long actual = 0;
        for (int column = 0; column < columns.length; column++) {
            VectorBuilder builder = builders.get(column);
            builder.appendRange(columns[column], from, count);
            setLastPage(column, builder.build());
            actual += (KeyForm.isPlain(types.get(column)) ? 1 : 2) * builder.retainedBytes();
        }
        memory.shrink(fillingBytes + expected);
        memory.grow(actual);
        fillingBytes = actual;
        size += count;
        pageSizes[pageCount - 1] += count;
        filling = pageSizes[pageCount - 1] < PAGE_ROWS;
    }
}
