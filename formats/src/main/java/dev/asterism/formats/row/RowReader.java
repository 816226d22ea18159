package dev.asterism.formats.row;

import dev.asterism.formats.file.FileTable;
import dev.asterism.formats.file.RejectedRow;
import dev.asterism.storage.vector.Batch;
import java.nio.IntBuffer;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of some files, one file after another. */
public final class RowReader<F> implements FileTable.Reader {
    private final Iterator<F> files;
    private final Function<F, Pass<ParsedRows>> opener;
    private final @Nullable Consumer<RejectedRow> rejects;
    private final Set<String> notices;
    private final SkippedLines skipped = new SkippedLines();

    private @Nullable Pass<ParsedRows> pass;
    private Iterator<ParsedRows.Part> ready = Collections.emptyIterator();
    private IntBuffer lines = IntBuffer.allocate(0);

    public RowReader(
            List<F> files,
            Function<F, Pass<ParsedRows>> opener,
            List<String> guesses,
            @Nullable Consumer<RejectedRow> rejects) {
        this.files = files.iterator();
        this.opener = opener;
        this.notices = new LinkedHashSet<>(guesses);
        this.rejects = rejects;
    }

    @Override
    public @Nullable Batch next() {
        while (!ready.hasNext()) {
            if (pass == null) {
                if (!files.hasNext()) {
                    return null;
                }
                pass = opener.apply(files.next());
            }
            ParsedRows parsed = pass.next();
            if (parsed == null) {
                close();
            } else {
                take(parsed, pass);
            }
        }
        ParsedRows.Part part = ready.next();
        lines = part.lines();
        return part.batch();
    }

    private void take(ParsedRows parsed, Pass<ParsedRows> from) {
        ready = parsed.parts.iterator();
        notices.addAll(parsed.notes);
        skipped.addAll(parsed.skipped);
        for (ParsedRows.Rejected row : parsed.rejected) {
            Objects.requireNonNull(rejects).accept(row.fault().reject(from.origin(), from.line(), row.text()));
        }
    }

    @Override
    public Optional<String> place(int row) {
        Pass<ParsedRows> open = Objects.requireNonNull(pass);
        return Optional.of(open.origin().place(open.line() + lines.get(row)));
    }

    @Override
    public List<String> notices() {
        return Stream.concat(notices.stream(), skipped.notices().stream())
                .distinct()
                .toList();
    }

    @Override
    public void close() {
        Pass<ParsedRows> open = pass;
        pass = null;
        if (open != null) {
            open.close();
        }
    }
}
