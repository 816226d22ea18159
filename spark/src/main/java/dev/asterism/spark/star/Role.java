package dev.asterism.spark.star;

import dev.asterism.storage.catalog.StarDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.constraint.NotNulls;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table's part in a star. A plain table is a star of one role.
 *
 * @param parent its place among the roles; -1 for the fact
 * @param relation how it is reached; null for the fact
 */
public record Role(String name, TableDefinition table, int parent, StarDefinition.@Nullable Relation relation) {
    /** Whether an enforced foreign key, on columns that hold no NULL, gives every row of the parent its match. */
    boolean alwaysMatches(TableDefinition from) {
        StarDefinition.Relation join = Objects.requireNonNull(relation);
        return join.parentColumnIds().stream().allMatch(id -> NotNulls.isRequired(from, from.column(id)))
                && from.foreignKeys().stream()
                        .anyMatch(key -> key.enforced()
                                && key.parentTableId() == table.id()
                                && pairs(key.columnIds(), key.parentColumnIds())
                                        .equals(pairs(join.parentColumnIds(), join.columnIds())));
    }

    private static Set<List<Integer>> pairs(List<Integer> from, List<Integer> to) {
        return IntStream.range(0, from.size())
                .mapToObj(key -> List.of(from.get(key), to.get(key)))
                .collect(Collectors.toSet());
    }
}
