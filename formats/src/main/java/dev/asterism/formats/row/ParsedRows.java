package dev.asterism.formats.row;

import dev.asterism.formats.file.FileColumn;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.VectorBuilder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The rows of one piece of a file. One thread fills it, and then another may take it. Lines count from the piece's start. */
public final class ParsedRows {
    /** A batch, and the line of each of its rows. */
    record Part(Batch batch, IntBuffer lines) {}

    record Rejected(BadRecord fault, String text) {}

    final List<Part> parts = new ArrayList<>();
    final List<Rejected> rejected = new ArrayList<>();
    final Set<String> notes = new LinkedHashSet<>();
    final SkippedLines skipped = new SkippedLines();

    private final List<FileColumn> columns;
    private final int batchRows;
    private final boolean setsAside;
    private final VectorBuilder[] builders;
    /** The rows of the builders that turned out bad after some of their values were appended. */
    private final BitSet spoiled = new BitSet();

    private int[] lines = {};
    private int rows;
    private boolean hasBatch;

    public ParsedRows(List<FileColumn> columns, int batchRows, boolean setsAside) {
        this.columns = columns;
        this.batchRows = batchRows;
        this.setsAside = setsAside;
        this.builders = new VectorBuilder[columns.size()];
    }

    /** Whether the next row begins a batch, for which {@link #startBatch} must be called. */
    public boolean needsBatch() {
        return !hasBatch;
    }

    public void startBatch(int expectedRows) {
        hasBatch = true;
        lines = new int[Math.max(1, Math.min(batchRows, expectedRows))];
        Arrays.setAll(
                builders, column -> new VectorBuilder(columns.get(column).type().layout(), lines.length));
    }

    public VectorBuilder builder(int column) {
        return builders[column];
    }

    /** Whether the row at hand has its value for a column. */
    public boolean isFilled(int column) {
        return builders[column].size() > rows;
    }

    /** Ends a row that has a value for every column. */
    public void endRow(int line) {
        if (rows == lines.length) {
            lines = Arrays.copyOf(lines, 2 * rows);
        }
        lines[rows++] = line;
        if (rows == batchRows) {
            finishBatch();
        }
    }

    /** Sets aside a record for which no value was appended, or throws its fault. */
    public void reject(BadRecord fault, String text) {
        if (!setsAside || fault.isDoubt()) {
            throw fault;
        }
        rejected.add(new Rejected(fault, text));
    }

    /** Sets aside the row at hand, or throws its fault. */
    public void rejectRow(BadRecord fault, String text) {
        reject(fault, text);
        for (int column = 0; column < builders.length; column++) {
            if (!isFilled(column)) {
                builders[column].appendNull();
            }
        }
        spoiled.set(rows);
        endRow(0);
    }

    public void skip(SkippedLines lines) {
        skipped.addAll(lines);
    }

    public void note(Collection<String> notices) {
        notes.addAll(notices);
    }

    public ParsedRows finish() {
        finishBatch();
        return this;
    }

    private void finishBatch() {
        if (rows > spoiled.cardinality()) {
            Batch batch = Batch.of(
                    rows, Arrays.stream(builders).map(VectorBuilder::build).toList());
            if (!spoiled.isEmpty()) {
                int[] kept = IntStream.range(0, rows)
                        .filter(row -> !spoiled.get(row))
                        .toArray();
                batch = batch.select(kept, kept.length).compact();
                lines = Arrays.stream(kept).map(row -> lines[row]).toArray();
            }
            parts.add(new Part(batch, IntBuffer.wrap(lines)));
        }
        spoiled.clear();
        rows = 0;
        hasBatch = false;
    }
}
