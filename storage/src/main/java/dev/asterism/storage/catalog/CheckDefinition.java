package dev.asterism.storage.catalog;

import java.util.List;

/**
 * A CHECK constraint, as text that the store does not read.
 *
 * @param uses the ids of the named objects that the text names
 */
public record CheckDefinition(String name, String sql, List<Long> uses) {
    public CheckDefinition(String name, String sql) {
        this(name, sql, List.of());
    }
}
