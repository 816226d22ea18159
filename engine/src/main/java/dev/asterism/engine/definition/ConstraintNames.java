package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Names;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names a table's constraints and indexes. As in PostgreSQL, no two in a table share a name, and those of keys and
 * indexes are unique in the whole schema, which lets {@code DROP INDEX} do without the table's name.
 */
public final class ConstraintNames {
    private final String table;
    private final Set<String> keysInSchema = new HashSet<>();
    private final Set<String> inSchema = new HashSet<>();
    private final Set<String> inTable = new HashSet<>();

    public ConstraintNames(Catalog catalog, RelationName name) {
        this.table = name.name();
        for (TableDefinition other : catalog.tables()) {
            if (Names.same(other.schema(), name.schema())) {
                List<String> names = new ArrayList<>();
                other.keys().forEach(key -> names.add(Catalog.fold(key.name())));
                keysInSchema.addAll(names);
                other.foreignKeys().forEach(key -> names.add(Catalog.fold(key.name())));
                other.checks().forEach(check -> names.add(Catalog.fold(check.name())));
                inSchema.addAll(names);
                if (Names.same(other.name(), table)) {
                    inTable.addAll(names);
                }
            }
        }
    }

    public boolean isKeyName(String name) {
        return keysInSchema.contains(Catalog.fold(name));
    }

    /** Names a key or an index. */
    public String claimForKey(@Nullable String given, List<String> columns, String suffix) {
        if (given != null && isKeyName(given)) {
            throw new AsterismException(
                    SqlState.DUPLICATE_TABLE, "a key or an index named \"%s\" already exists".formatted(given));
        }
        return claim(given, columns, suffix);
    }

    /** Takes the name that was given, or else makes one of the form {@code table_columns_suffix}. */
    String claim(@Nullable String given, List<String> columns, String suffix) {
        String name = given == null ? unused(columns, suffix) : given;
        if (!inTable.add(Catalog.fold(name))) {
            throw new AsterismException(
                    SqlState.DUPLICATE_OBJECT,
                    "table \"%s\" already has a constraint named \"%s\"".formatted(table, name));
        }
        inSchema.add(Catalog.fold(name));
        return name;
    }

    private String unused(List<String> columns, String suffix) {
        String stem =
                Stream.concat(Stream.of(table), columns.stream()).collect(Collectors.joining("_", "", "_" + suffix));
        String name = stem;
        for (int number = 1; inSchema.contains(Catalog.fold(name)); number++) {
            name = stem + number;
        }
        return name;
    }
}
