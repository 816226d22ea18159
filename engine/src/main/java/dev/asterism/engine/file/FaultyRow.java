package dev.asterism.engine.file;

import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileTable;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Finds the row of some files that broke a constraint. Keys are checked after the load, when only its values are known. */
final class FaultyRow {
    private final AsterismException violation;
    private final List<FileColumn> columns;
    /** The places of the columns whose values the violation has. */
    private final List<Integer> known;

    FaultyRow(AsterismException violation, List<FileColumn> columns) {
        this.violation = violation;
        this.columns = columns;
        this.known = IntStream.range(0, columns.size())
                .filter(column ->
                        violation.values().containsKey(columns.get(column).name()))
                .boxed()
                .toList();
    }

    /** The violation with the row's place before it, or as it is if a default or a changed file hides the row. */
    AsterismException locate(String name, Supplier<FileTable.Reader> rows) {
        boolean repeated = violation.state() == SqlState.UNIQUE_VIOLATION;
        if (known.isEmpty()
                || (known.size() < violation.values().size() && violation.state() != SqlState.CHECK_VIOLATION)) {
            return violation;
        }
        List<String> places = new ArrayList<>();
        try (FileTable.Reader reader = rows.get()) {
            find(reader, name, repeated ? 2 : 1, places);
        } catch (AsterismException later) {
            // A fault further down says nothing about this one.
            if (later.state() == SqlState.QUERY_CANCELLED) {
                throw later;
            }
        }
        if (places.isEmpty()) {
            return violation;
        }
        return violation.saying("%s: %s%s"
                .formatted(
                        places.get(places.size() - 1),
                        violation.problem(),
                        places.size() > 1 ? "; it is first at " + places.get(0) : ""));
    }

    private void find(FileTable.Reader reader, String name, int wanted, List<String> places) {
        long rowsBefore = 0;
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
            List<FlatVector> vectors = known.stream().map(batch::flatColumn).toList();
            for (int row = 0; row < batch.rowCount(); row++) {
                if (matches(vectors, row)) {
                    places.add(reader.place(row).orElse(name + ", row " + (rowsBefore + row + 1)));
                    if (places.size() == wanted) {
                        return;
                    }
                }
            }
            rowsBefore += batch.rowCount();
        }
    }

    private boolean matches(List<FlatVector> vectors, int row) {
        for (int i = 0; i < known.size(); i++) {
            FileColumn column = columns.get(known.get(i));
            Object value = Values.read(column.type(), vectors.get(i), row);
            Object faulty = violation.values().get(column.name());
            boolean same = (value instanceof BigDecimal number && faulty instanceof BigDecimal other)
                    ? number.compareTo(other) == 0
                    : Objects.equals(value, faulty);
            if (!same) {
                return false;
            }
        }
        return true;
    }
}
