package dev.asterism.formats.csv;

import dev.asterism.formats.file.FileTable;
import dev.asterism.formats.file.RejectedRow;
import dev.asterism.storage.vector.Batch;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of some CSV files, one file after another. */
final class CsvReader implements FileTable.Reader {
    private static final Pattern TOTAL = Pattern.compile("(?i)\\s*((grand )?totals?|sum|summe|gesamt):?\\s*");

    private final List<ChunkParser.Job> jobs;
    private final int chunkBytes;
    /** Asked last, since the encoding may show only far down a file. */
    private final Supplier<List<String>> guesses;

    private final @Nullable Consumer<RejectedRow> rejects;
    private final Set<String> notes = new LinkedHashSet<>();

    private int file;
    private @Nullable ChunkPass<ChunkParser.Parsed> pass;
    private Iterator<Batch> ready = Collections.emptyIterator();
    private long blankRows;
    private String lastLabel = "";

    CsvReader(
            List<ChunkParser.Job> jobs,
            int chunkBytes,
            Supplier<List<String>> guesses,
            @Nullable Consumer<RejectedRow> rejects) {
        this.jobs = jobs;
        this.chunkBytes = chunkBytes;
        this.guesses = guesses;
        this.rejects = rejects;
    }

    @Override
    public @Nullable Batch next() {
        while (!ready.hasNext() && file < jobs.size()) {
            ChunkParser.Job job = jobs.get(file);
            if (pass == null) {
                pass = new ChunkPass<>(
                        job.shape(),
                        chunkBytes,
                        job.context(),
                        (records, first) -> new ChunkParser(job, records, first).parse());
            }
            ChunkParser.Parsed parsed = pass.next();
            if (parsed == null) {
                endFile();
            } else {
                take(parsed, job.shape(), pass.line());
            }
        }
        return ready.hasNext() ? ready.next() : null;
    }

    private void take(ChunkParser.Parsed parsed, RecordShape shape, long line) {
        ready = parsed.batches().iterator();
        notes.addAll(parsed.notes());
        blankRows += parsed.blankRows();
        lastLabel = Objects.requireNonNullElse(parsed.lastLabel(), lastLabel);
        for (ChunkParser.Rejected row : parsed.rejected()) {
            Objects.requireNonNull(rejects)
                    .accept(row.fault().reject(shape.layout().fileName(), line, shape.fieldNames(), row.text()));
        }
    }

    private void endFile() {
        if (TOTAL.matcher(lastLabel).matches()) {
            notes.add("the last row, %s, looks like a total, and was read like any other"
                    .formatted(BadRecord.show(lastLabel)));
        }
        close();
        file++;
    }

    @Override
    public List<String> notices() {
        Set<String> notices = new LinkedHashSet<>(guesses.get());
        notices.addAll(notes);
        if (blankRows > 0) {
            notices.add("%d %s of nothing but delimiters skipped; KEEP_BLANK_ROWS loads such lines as NULLs"
                    .formatted(blankRows, blankRows == 1 ? "line" : "lines"));
        }
        return List.copyOf(notices);
    }

    @Override
    public void close() {
        ChunkPass<ChunkParser.Parsed> open = pass;
        pass = null;
        if (open != null) {
            open.close();
        }
    }
}
