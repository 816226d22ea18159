package dev.asterism.engine.rollup;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.type.DataType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The last searches for the facts that refer to changed rows of a dimension. Each cost a scan of the fact's key, and
 * every rollup that joins the same dimension needs the same facts. Threads may share it.
 */
final class FactSearches {
    private static final int MOST_SEARCHES = 16;
    private static final int MOST_ROWS = 1 << 16;

    private final Deque<Search> searches = new ArrayDeque<>();

    /** Some columns of a table, and the types of the values that they are compared with. */
    record Subject(long tableId, List<ColumnDefinition> columns, List<DataType> keyTypes) {}

    /** The ids, in batches, of at least the rows of one version of a table that have any of some keys. */
    record Search(Subject subject, Set<List<@Nullable Object>> keys, TableData table, List<long[]> rowIds) {}

    synchronized void add(Search search) {
        if (search.rowIds().stream().mapToLong(ids -> ids.length).sum() <= MOST_ROWS) {
            searches.addFirst(search);
            if (searches.size() > MOST_SEARCHES) {
                searches.removeLast();
            }
        }
    }

    /** The newest first. */
    synchronized List<Search> of(Subject subject) {
        return searches.stream()
                .filter(search -> search.subject().equals(subject))
                .toList();
    }

    /** A search keeps its version of the table on the heap. */
    synchronized void clear() {
        searches.clear();
    }
}
