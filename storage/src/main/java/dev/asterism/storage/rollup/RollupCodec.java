package dev.asterism.storage.rollup;

import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.codec.VectorCodec;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.Slice;
import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.journal.TableEdits;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.RowMask;
import dev.asterism.storage.table.RowMaskCodec;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A version of a rollup's rows as the message in its file. */
final class RollupCodec {
    private RollupCodec() {}

    static Stored.Rollup encode(RollupRows version) {
        RollupRows.Facts facts = version.facts();
        Stored.Rollup.Builder stored = Stored.Rollup.newBuilder()
                .setFingerprint(facts.fingerprint())
                .setCorrections(facts.corrections())
                .setInDoubt(facts.isInDoubt());
        version.rows.parts().all().forEach(part -> TableEdits.addPart(stored.getRowsBuilder(), part, true));
        for (TableState table : version.basis.values()) {
            Stored.BasisTable.Builder basis = stored.addBasisBuilder().setTableId(table.id());
            for (Part part : table.parts().all()) {
                if (part.liveCount() > 0) {
                    basis.addPartsBuilder()
                            .setId(part.id())
                            .setRows(part.rows().rowCount())
                            .setDeleted(RowMaskCodec.encode(part.deleted()));
                }
            }
        }
        return stored.build();
    }

    static RollupRows.Facts facts(Stored.Rollup stored) {
        return new RollupRows.Facts(stored.getFingerprint(), stored.getCorrections(), stored.getInDoubt());
    }

    static List<Extent> extents(Stored.Rollup stored, ExtentSpace space) {
        return stored.getRows().getAdditionsList().stream()
                .filter(Stored.Addition::hasExtent)
                .map(addition -> new Extent(space, FileKind.GROUPS, addition.getExtent()))
                .toList();
    }

    /** The extents, and then the tails. */
    static TableState rows(Stored.Rollup stored, List<Extent> extents, TableDefinition definition, ExtentSpace space) {
        TableState rows = TableState.empty(definition);
        rows = rows.withParts(rows.parts().plus(extents.stream().map(Part::of).toList()));
        Map<Long, Long> tailIds = new HashMap<>();
        for (Stored.Addition addition : stored.getRows().getAdditionsList()) {
            if (addition.hasRows()) {
                Stored.TailRows tail = addition.getRows();
                List<FlatVector> columns = tail.getColumnsList().stream()
                        .map(column -> VectorCodec.decode(column.toByteArray()))
                        .toList();
                long id = space.newId();
                tailIds.put(tail.getTailId(), id);
                rows = rows.withTailRows(
                        id, true, rows.columnIds(), List.of(new Slice(columns, 0, tail.getRows())), space.blockRows());
            }
        }
        for (Stored.Deletion deletion : stored.getRows().getDeletionsList()) {
            long id = tailIds.getOrDefault(deletion.getSegmentId(), deletion.getSegmentId());
            rows = rows.withDeleted(Map.of(
                    id,
                    RowMaskCodec.decode(
                            deletion.getRows(), rows.parts().get(id).rows().blockRows())));
        }
        return rows;
    }

    /** A table as it was, out of the parts that it has now; null if one of them is gone. */
    static @Nullable TableState basis(Stored.BasisTable stored, TableState now) {
        List<Part> parts = new ArrayList<>();
        long live = 0;
        boolean same = true;
        for (Stored.BasisPart each : stored.getPartsList()) {
            Part part = now.parts().find(each.getId());
            if (part == null || part.rows().rowCount() < each.getRows()) {
                return null;
            }
            int blockRows = part.rows().blockRows();
            RowMask later =
                    RowMask.first(part.rows().rowCount(), blockRows).minus(RowMask.first(each.getRows(), blockRows));
            Part then = new Part(
                    part.rows(),
                    RowMaskCodec.decode(each.getDeleted(), blockRows).union(later));
            parts.add(then);
            live += then.liveCount();
            same &= then.liveCount() == part.liveCount()
                    && then.deleted().minus(part.deleted()).isEmpty();
        }
        if (same && live == now.rowCount()) {
            return now;
        }
        // Today's indexes may lack the rows that were deleted since.
        TableState bare = TableState.empty(now.definition().withKeys(List.of()));
        return bare.withParts(bare.parts().plus(parts));
    }
}
