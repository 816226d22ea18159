package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Names;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names of the constraints and indexes of one schema. Each is unique there, which is what lets {@code DROP INDEX}
 * and {@code information_schema} name one without its table.
 */
public final class ConstraintNames {
    private final Set<String> taken = new HashSet<>();

    public ConstraintNames(Catalog catalog, String schema) {
        for (TableDefinition table : catalog.tables()) {
            if (Names.same(table.schema(), schema)) {
                table.keys().forEach(key -> taken.add(Catalog.fold(key.name())));
                table.foreignKeys().forEach(key -> taken.add(Catalog.fold(key.name())));
                table.checks().forEach(check -> taken.add(Catalog.fold(check.name())));
            }
        }
    }

    public boolean isTaken(String name) {
        return taken.contains(Catalog.fold(name));
    }

    /** Takes the name that was given, or else makes one as PostgreSQL does: {@code table_columns_suffix}. */
    public String claim(@Nullable String given, String table, List<String> columns, String suffix) {
        if (given != null) {
            if (!taken.add(Catalog.fold(given))) {
                throw new AsterismException(
                        SqlState.DUPLICATE_OBJECT, "a constraint or an index named \"%s\" already exists".formatted(given));
            }
            return given;
        }
        String stem = Stream.concat(Stream.of(table), columns.stream()).collect(Collectors.joining("_", "", "_" + suffix));
        String name = stem;
        for (int number = 1; !taken.add(Catalog.fold(name)); number++) {
            name = stem + number;
        }
        return name;
    }
}
