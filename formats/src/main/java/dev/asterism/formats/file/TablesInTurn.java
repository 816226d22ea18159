package dev.asterism.formats.file;

import dev.asterism.storage.vector.Batch;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of one table after those of another. Each is opened when its turn comes. */
public final class TablesInTurn implements FileTable.Reader {
    private final Iterator<TableRead> reads;
    private final WorkContext context;
    private final @Nullable Consumer<RejectedRow> rejects;
    private final Set<String> notices = new LinkedHashSet<>();
    private FileTable.@Nullable Reader current;
    private UnaryOperator<Batch> finish = UnaryOperator.identity();

    public TablesInTurn(Iterator<TableRead> reads, WorkContext context, @Nullable Consumer<RejectedRow> rejects) {
        this.reads = reads;
        this.context = context;
        this.rejects = rejects;
    }

    @Override
    public @Nullable Batch next() {
        while (current != null || reads.hasNext()) {
            if (current == null) {
                TableRead read = reads.next();
                finish = read.finish();
                current = read.table().read(read.wanted(), context, rejects);
            }
            Batch batch = current.next();
            if (batch != null) {
                return finish.apply(batch);
            }
            notices.addAll(current.notices());
            close();
        }
        return null;
    }

    @Override
    public Optional<String> place(int row) {
        return Objects.requireNonNull(current).place(row);
    }

    @Override
    public List<String> notices() {
        return List.copyOf(notices);
    }

    @Override
    public void close() {
        if (current != null) {
            current.close();
            current = null;
        }
    }
}
