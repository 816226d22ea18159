package dev.asterism.engine.definition;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.RelationName;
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
 * Names a table's constraints and indexes. As in PostgreSQL, no two in a table share a name, and those of keys and
 * indexes are unique in the whole schema, which lets {@code DROP INDEX} do without the table's name.
 */
public final class ConstraintNames {
    private final String table;
    private final Catalog catalog;
    private final String schema;
    private final Set<String> inTable = new HashSet<>();

    public ConstraintNames(Catalog catalog, RelationName name) {
        this.table = name.name();
        this.catalog = catalog;
        this.schema = name.schema();
        catalog.findTable(schema, table).stream()
                .flatMap(TableDefinition::constraintNames)
                .map(Catalog::fold)
                .forEach(inTable::add);
    }

    public boolean isKeyName(String name) {
        return catalog.relationsWithConstraint(schema, name).anyMatch(other -> other.hasKeyNamed(name));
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

        return name;
    }

    private String unused(List<String> columns, String suffix) {
        String stem =
                Stream.concat(Stream.of(table), columns.stream()).collect(Collectors.joining("_", "", "_" + suffix));
        String name = stem;
        for (int number = 1;
                inTable.contains(Catalog.fold(name))
                        || catalog.relationsWithConstraint(schema, name)
                                .findAny()
                                .isPresent();
                number++) {
            name = stem + number;
        }
        return name;
    }
}
