package dev.asterism.storage.catalog;

import dev.asterism.storage.privilege.Securable;
import java.util.List;
import java.util.Optional;

/**
 * The part of a view that makes it a materialized one. It is either a rollup, which is always current, or has its rows in
 * a table of no schema, which no statement can name and only {@code REFRESH} changes.
 *
 * @param zone the time zone in which a rollup's expressions are computed
 * @param tableId that table, or {@link #ROLLUP}
 * @param isFilled whether that table has been given its rows
 * @param reason why the view is no rollup; empty if it is one
 * @param indexes on the view's columns. They find no rows, and a unique one is checked whenever the view is refreshed.
 */
public record Materialization(String zone, long tableId, boolean isFilled, String reason, List<KeyDefinition> indexes)
        implements ObjectDefinition {
    public static final long ROLLUP = 0;

    public static Optional<NamedObject> partOf(long viewId, Catalog catalog) {
        return catalog.partsOf(viewId).stream()
                .filter(part -> part.definition() instanceof Materialization)
                .findFirst();
    }

    /** Empty for an ordinary view. */
    public static Optional<Materialization> of(long viewId, Catalog catalog) {
        return partOf(viewId, catalog).map(part -> part.as(Materialization.class));
    }

    /** What has a relation's indexes: a table itself, or a table that stands for a materialized view. Empty for anything else. */
    public static Optional<TableDefinition> indexed(Identified relation, Catalog catalog) {
        if (relation instanceof ViewDefinition view) {
            return of(view.id(), catalog).map(part -> part.asTable(view));
        }
        return relation instanceof TableDefinition table ? Optional.of(table) : Optional.empty();
    }

    /** The view may lack the columns that are hidden from a role, and their indexes are then left out. */
    private TableDefinition asTable(ViewDefinition view) {
        List<Integer> shown = view.columns().stream().map(ColumnDefinition::id).toList();
        List<KeyDefinition> keys = indexes.stream()
                .filter(index -> shown.containsAll(index.columnIds()))
                .toList();
        return new TableDefinition(
                view.id(), view.schema(), view.name(), view.columns(), keys, List.of(), List.of(), null);
    }

    /** Stores a change of what {@link #indexed} gave. */
    public static Catalog withIndexed(TableDefinition changed, Catalog catalog) {
        NamedObject object = partOf(changed.id(), catalog).orElse(null);
        if (object == null) {
            return catalog.withTable(changed);
        }
        Materialization old = object.as(Materialization.class);
        return catalog.withObject(object.withDefinition(
                new Materialization(old.zone, old.tableId, old.isFilled, old.reason, changed.keys())));
    }

    public boolean isRollup() {
        return tableId == ROLLUP;
    }

    public Materialization filled(boolean filled) {
        return new Materialization(zone, tableId, filled, reason, indexes);
    }

    @Override
    public Securable.Kind securedAs() {
        return Securable.Kind.TABLE;
    }

    @Override
    public String kind() {
        return "materialization";
    }
}
