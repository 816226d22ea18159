package dev.asterism.planner.schema;

import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.privilege.Securable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A table of another database, as it was found to be.
 *
 * @param spelling its own name as the other side spells it
 * @param rows an estimate
 */
public record AttachedTable(
        AttachedRead.Name name, String spelling, List<AttachedRead.Column> columns, double rows, List<Index> indexes)
        implements NamedRelation {
    /** The names of an index's columns, in its order. Only costs may depend on it. */
    public record Index(List<String> columns, boolean unique) {}

    @Override
    public long id() {
        return NamedRelation.idOfName(name.toString());
    }

    @Override
    public RelationName fullName() {
        return new RelationName(name.database(), spelling);
    }

    @Override
    public List<ColumnDefinition> definitions() {
        return definitions(columns);
    }

    @Override
    public Securable securable() {
        return Securable.attachedTable(Catalog.fold(name.database()), name.schema(), spelling);
    }

    public static List<ColumnDefinition> definitions(List<AttachedRead.Column> columns) {
        List<ColumnDefinition> definitions = new ArrayList<>();
        for (AttachedRead.Column column : columns) {
            definitions.add(new ColumnDefinition(definitions.size(), column.name(), column.type(), true, null, null));
        }
        return definitions;
    }

    /** The table with those of the named columns that it has, in the order of the names. */
    public AttachedTable keeping(List<String> names) {
        Map<String, AttachedRead.Column> byName = new HashMap<>();
        columns.forEach(column -> byName.put(column.name(), column));
        return new AttachedTable(
                name,
                spelling,
                names.stream().filter(byName::containsKey).map(byName::get).toList(),
                rows,
                indexes);
    }
}
