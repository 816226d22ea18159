package dev.asterism.spark.star;

import dev.asterism.storage.catalog.StarDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import org.jspecify.annotations.Nullable;

/**
 * A table's part in a star. A plain table is a star of one role.
 *
 * @param parent its place among the roles; -1 for the fact
 * @param relation how it is reached; null for the fact
 */
public record Role(String name, TableDefinition table, int parent, StarDefinition.@Nullable Relation relation) {}
