package dev.asterism.executor.join;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.ColumnSource;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Has a star's arm hand its columns that have few values to the aggregate as codes for those values. */
final class ColumnCoding {
    private final BuildRows rows;
    private final int rowCount;
    private final Reservation memory;
    private final Run run;

    /** The count includes an outer join's row of NULLs. */
    ColumnCoding(BuildRows rows, int rowCount, Reservation memory, Run run) {
        this.rows = rows;
        this.rowCount = rowCount;
        this.memory = memory;
        this.run = run;
    }

    /** Codes the grouping columns, and the other text that the aggregate reads. */
    void apply(BitSet grouping, BitSet read) {
        grouping.stream().forEach(channel -> rows.replace(channel, byValue(channel)));
        read.stream()
                .filter(channel -> !grouping.get(channel) && isText(channel) && rows.pageCount() > 1)
                .forEach(channel -> rows.replace(channel, byValue(channel)));
    }

    private boolean isText(int channel) {
        return rows.types().get(channel).layout() == Layout.BYTES;
    }

    /** Coding by value costs about as much as grouping as many rows without codes, so it never pays for fewer. */
    private ColumnSource byValue(int channel) {
        return new EventuallyCodedColumn(rows.source(channel), rowCount, () -> codeIfRoom(channel));
    }

    /** Codes only save time, so running short of memory for them must not fail the query. */
    private @Nullable ColumnSource codeIfRoom(int channel) {
        CodedColumn coded;
        long bytes;
        try (Reservation trial = run.reserve("coding of a column")) {
            coded = trial.attempt(() -> CodedColumn.of(rows, channel, rowCount, trial));
            bytes = trial.held();
        }
        return coded != null && memory.hasRoom(bytes) && memory.tryGrow(bytes) ? coded : null;
    }
}
