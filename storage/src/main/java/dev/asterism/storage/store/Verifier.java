package dev.asterism.storage.store;

import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.constraint.Link;
import dev.asterism.storage.constraint.MissingParents;
import dev.asterism.storage.constraint.NotNulls;
import dev.asterism.storage.constraint.PartialKeys;
import dev.asterism.storage.constraint.UniqueKeys;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.KeySorter;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.extent.ValueHash;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.file.OpenFile;
import dev.asterism.storage.index.MergedEntries;
import dev.asterism.storage.journal.Journal;
import dev.asterism.storage.journal.Recovery;
import dev.asterism.storage.journal.SnapshotFiles;
import dev.asterism.storage.rollup.RollupFiles;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.RowSelection;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Checks a stored database: every file's bytes, then each table's indexes and constraints against its rows. */
final class Verifier {
    private final DatabaseState state;
    private final Scratch scratch;
    private final Set<String> problems = new LinkedHashSet<>();

    private Verifier(DatabaseState state, Scratch scratch) {
        this.state = state;
        this.scratch = scratch;
    }

    static CheckReport check(ExtentSpace space) {
        DatabaseState state;
        Set<Extent> onlyInSnapshots = new HashSet<>();
        List<String> otherFiles = new ArrayList<>();
        try {
            if (!Journal.exists(space.folder())) {
                throw new AsterismException(
                        SqlState.UNDEFINED_FILE,
                        "there is no database in " + space.folder().describe(""));
            }
            Recovery recovery = new Recovery(space);
            state = recovery.state();
            otherFiles.addAll(recovery.journalFiles());
            otherFiles.addAll(SnapshotFiles.list(space.folder()));
            recovery.readSnapshots()
                    .values()
                    .forEach(snapshot -> onlyInSnapshots.addAll(snapshot.state().files()));
            onlyInSnapshots.removeAll(state.files());
        } catch (AsterismException e) {
            if (e.state() != SqlState.DATA_CORRUPTED) {
                throw e;
            }
            return new CheckReport(0, 0, 0, 0, List.of(e.getMessage()));
        }
        try (Scratch scratch = new Scratch(space, () -> {})) {
            Verifier verifier = new Verifier(state, scratch);
            state.tables().forEach(verifier::checkTable);
            onlyInSnapshots.forEach(file -> verifier.attempt(file::verify));
            RollupFiles.checks(space, state.catalog())
                    .forEach(check -> verifier.attempt(() -> otherFiles.addAll(check.get())));
            Set<Extent> files = new HashSet<>(state.files());
            files.addAll(onlyInSnapshots);
            return new CheckReport(
                    state.tables().size(),
                    state.tables().stream().mapToLong(TableState::rowCount).sum(),
                    files.size() + otherFiles.size(),
                    files.stream().mapToLong(Extent::fileBytes).sum()
                            + otherFiles.stream()
                                    .mapToLong(name -> sizeOf(space.folder(), name))
                                    .sum(),
                    List.copyOf(verifier.problems));
        }
    }

    private static long sizeOf(Folder folder, String name) {
        try (OpenFile file = folder.open(name, false)) {
            return file.size();
        }
    }

    private void checkTable(TableState table) {
        TableDefinition definition = table.definition();
        table.files().forEach(file -> attempt(file::verify));
        for (Part part : table.parts().all()) {
            if (part.deleted().next(part.rows().rowCount()) >= 0) {
                problems.add("table \"%s\" has a delete marker for a row that it lacks".formatted(definition.name()));
            }
        }
        definition.columns().forEach(column -> attempt(() -> NotNulls.checkStored(table, column, scratch)));
        for (KeyDefinition key : definition.keys()) {
            if (key.isIndexed()) {
                attempt(() -> checkIndex(table, key));
            }
            if (key.isPartlyUnique()) {
                attempt(() -> PartialKeys.checkStored(state.catalog(), table, key, scratch));
            }
            if (key.rejectsDuplicates()) {
                attempt(() -> UniqueKeys.checkStored(table, key, scratch));
            }
        }
        for (ForeignKeyDefinition foreignKey : definition.foreignKeys()) {
            if (foreignKey.enforced()) {
                attempt(() -> MissingParents.checkStored(Link.of(state, table.id(), foreignKey), scratch));
            }
        }
    }

    /** The entries must be in order, and the same set as the rows': sums of their hashes show that in one pass each. */
    private void checkIndex(TableState table, KeyDefinition key) {
        long[] sum = {0};
        List<Part> extents =
                table.parts().all().stream().filter(part -> !part.isTail()).toList();
        table.read(RowSelection.live(extents), key.columnIds(), scratch, (values, rowIds) -> {
            List<FlatVector> keys = table.index(key).keysOf(values);
            for (int row = 0; row < rowIds.length; row++) {
                sum[0] += keys.get(0).isNull(row) ? 0 : hash(keys, row, rowIds[row]);
            }
        });
        MergedEntries entries = new MergedEntries(table.runs(key.columnIds()), table.parts()::isLive, scratch);
        boolean ordered = true;
        List<FlatVector> previous = null;
        int previousRow = 0;
        while (entries.next()) {
            ordered &= previous == null || KeySorter.compare(previous, previousRow, entries.keys(), entries.row()) <= 0;
            sum[0] -= hash(entries.keys(), entries.row(), entries.rowId());
            previous = entries.keys();
            previousRow = entries.row();
        }
        if (!ordered || sum[0] != 0) {
            problems.add("index \"%s\" does not match the rows of table \"%s\""
                    .formatted(key.name(), table.definition().name()));
        }
    }

    private static long hash(List<FlatVector> keys, int row, long rowId) {
        long hash = ValueHash.of(rowId);
        for (FlatVector column : keys) {
            hash = ValueHash.of(hash + (column.isNull(row) ? 0 : ValueHash.of(column, row)));
        }
        return hash;
    }

    private void attempt(Runnable check) {
        try {
            check.run();
        } catch (AsterismException e) {
            problems.add(e.getMessage());
        }
    }
}
