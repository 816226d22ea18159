package dev.asterism.storage.catalog;

import java.util.List;
import java.util.Optional;

/**
 * Every definition, as one immutable value. Names match without regard to case. Two snapshots hold the same instance
 * unless DDL came between them, so its identity can key a cache.
 */
public interface Catalog {
    String DEFAULT_SCHEMA = "public";

    List<String> schemas();

    List<TableDefinition> tables();

    List<ViewDefinition> views();

    TableDefinition table(long id);

    Optional<TableDefinition> findTable(String schema, String name);

    Optional<ViewDefinition> findView(String schema, String name);
}
