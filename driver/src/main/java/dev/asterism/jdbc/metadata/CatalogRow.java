package dev.asterism.jdbc.metadata;

import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.value.Cells;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row of a query on the catalog, as text by label. */
public final class CatalogRow {
    private final Map<String, String> values = new HashMap<>();

    private CatalogRow() {}

    /** The one value that a query gives. */
    public static String single(Session session, String sql) throws SQLException {
        return query(session, sql, List.of()).get(0).values.values().stream()
                .findFirst()
                .orElse("");
    }

    /** Reads all of a query's rows, inside the open transaction if there is one. */
    static List<CatalogRow> query(Session session, String sql, List<@Nullable Object> parameters) throws SQLException {
        List<CatalogRow> rows = new ArrayList<>();
        try (Result result = session.execute(sql, parameters, ExecutionOptions.defaults())) {
            List<ResultColumn> columns = result.columns();
            for (Frame frame = result.next(); frame != null; frame = result.next()) {
                for (int row = 0; row < frame.rowCount(); row++) {
                    rows.add(read(columns, frame, row));
                }
            }
        }
        return rows;
    }

    private static CatalogRow read(List<ResultColumn> columns, Frame frame, int row) {
        CatalogRow read = new CatalogRow();
        for (int index = 0; index < columns.size(); index++) {
            ResultColumn column = columns.get(index);
            FrameColumn cells = frame.columns().get(index);
            if (!cells.isNull(row)) {
                read.values.put(
                        column.label(), Cells.read(column.type(), cells, row).toString());
            }
        }
        return read;
    }

    @Nullable
    String optional(String label) {
        return values.get(label);
    }

    String text(String label) {
        return Objects.requireNonNull(values.get(label), label);
    }

    /** A number, or zero for NULL. */
    int number(String label) {
        return Integer.parseInt(values.getOrDefault(label, "0"));
    }
}
