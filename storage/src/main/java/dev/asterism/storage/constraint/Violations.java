package dev.asterism.storage.constraint;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The errors of broken constraints, which name the constraint, its table and the values. */
final class Violations {
    private static final int MAX_SHOWN_CHARACTERS = 60;

    private Violations() {}

    static AsterismException nullValue(TableDefinition table, ColumnDefinition column) {
        return new AsterismException(
                        SqlState.NOT_NULL_VIOLATION,
                        "null value in column \"%s\" of table \"%s\" violates its not-null constraint"
                                .formatted(column.name(), table.name()))
                .aboutTable(table.schema(), table.name())
                .aboutColumn(column.name())
                .aboutValues(Collections.singletonMap(column.name(), null));
    }

    static AsterismException duplicate(TableDefinition table, KeyDefinition key, List<FlatVector> keys, int row) {
        String values = describe(table, key.columnIds(), keys, row);
        return new AsterismException(
                        SqlState.UNIQUE_VIOLATION,
                        "duplicate key %s violates unique constraint \"%s\" of table \"%s\""
                                .formatted(values, key.name(), table.name()))
                .withDetail("the key is " + values)
                .aboutTable(table.schema(), table.name())
                .aboutConstraint(key.name())
                .aboutValues(values(table, key.columnIds(), keys, row));
    }

    static AsterismException missingParent(Link link, List<FlatVector> keys, int row) {
        TableDefinition child = link.child().definition();
        String values = describe(child, link.childColumnIds(), keys, row);
        return broken(
                        link,
                        values,
                        "key %s of table \"%s\" violates foreign key \"%s\": it is not present in table \"%s\""
                                .formatted(
                                        values,
                                        child.name(),
                                        link.name(),
                                        link.parent().definition().name()))
                .aboutValues(values(child, link.childColumnIds(), keys, row));
    }

    static AsterismException stillReferenced(Link link, List<FlatVector> keys, int row) {
        TableDefinition parent = link.parent().definition();
        String values = describe(parent, link.parentColumnIds(), keys, row);
        return broken(
                link,
                values,
                "removing key %s from table \"%s\" violates foreign key \"%s\": table \"%s\" still refers to it"
                        .formatted(
                                values,
                                parent.name(),
                                link.name(),
                                link.child().definition().name()));
    }

    /** A foreign key belongs to the table that refers, whichever table was changed. */
    private static AsterismException broken(Link link, String values, String problem) {
        TableDefinition child = link.child().definition();
        return new AsterismException(SqlState.FOREIGN_KEY_VIOLATION, problem)
                .withDetail("the key is " + values)
                .aboutTable(child.schema(), child.name())
                .aboutConstraint(link.name());
    }

    private static Map<String, @Nullable Object> values(
            TableDefinition table, List<Integer> columnIds, List<FlatVector> keys, int row) {
        Map<String, @Nullable Object> values = new HashMap<>();
        for (int key = 0; key < columnIds.size(); key++) {
            ColumnDefinition column = table.column(columnIds.get(key));
            values.put(column.name(), Values.read(column.type(), keys.get(key), row));
        }
        return values;
    }

    private static String describe(TableDefinition table, List<Integer> columnIds, List<FlatVector> keys, int row) {
        List<String> names = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (int key = 0; key < columnIds.size(); key++) {
            ColumnDefinition column = table.column(columnIds.get(key));
            names.add(column.name());
            String text = ValueFormatter.of(column.type(), ZoneOffset.UTC).format(keys.get(key), row);
            if (text.codePointCount(0, text.length()) > MAX_SHOWN_CHARACTERS) {
                text = text.substring(0, text.offsetByCodePoints(0, MAX_SHOWN_CHARACTERS)) + "...";
            }
            values.add(text.replaceAll("\\p{Cntrl}", " "));
        }
        return "(%s)=(%s)".formatted(String.join(", ", names), String.join(", ", values));
    }
}
