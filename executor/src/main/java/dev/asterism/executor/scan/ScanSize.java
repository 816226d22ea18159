package dev.asterism.executor.scan;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.storage.snapshot.Segment;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import java.util.function.Predicate;

/** How much a scan has to read, found from the bounds of blocks alone. */
public final class ScanSize {
    private ScanSize() {}

    /** All the blocks of the table, which is how a scan counts its progress. */
    public static long blocks(ScanExec plan, Snapshot snapshot) {
        return snapshot.data(plan.tableId()).segments().stream()
                .mapToLong(Segment::blockCount)
                .sum();
    }

    /** At least the rows of the blocks that the filter cannot skip. Counting stops once it has passed the limit. */
    public static long rows(ScanExec plan, Snapshot snapshot, EvaluationContext context, long limit) {
        TableData data = snapshot.data(plan.tableId());
        Expression filter = plan.filter();
        if (filter == null || data.rowCount() <= limit) {
            return data.rowCount();
        }
        Predicate<BlockCursor> mayPass = BlockPruning.of(filter, context);
        BlockCursor cursor = new BlockCursor(plan.columns(), Reservation.prepaid());
        long rows = 0;
        for (Segment segment : data.segments()) {
            for (int block = 0; block < segment.blockCount() && rows <= limit; block++) {
                cursor.moveTo(segment, block);
                rows += mayPass.test(cursor) ? segment.rowCount(block) : 0;
            }
        }
        return rows;
    }
}
