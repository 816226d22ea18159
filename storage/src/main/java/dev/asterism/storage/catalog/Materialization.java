package dev.asterism.storage.catalog;

import dev.asterism.storage.privilege.Securable;
import java.util.Optional;

/**
 * The part of a view that makes it a materialized one. It is either a rollup, which is always current, or has its rows in
 * a table of no schema, which no statement can name and only {@code REFRESH} changes.
 *
 * @param zone the time zone in which a rollup's expressions are computed
 * @param tableId that table, or {@link #ROLLUP}
 * @param isFilled whether that table has been given its rows
 * @param reason why the view is no rollup; empty if it is one
 */
public record Materialization(String zone, long tableId, boolean isFilled, String reason) implements ObjectDefinition {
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

    public boolean isRollup() {
        return tableId == ROLLUP;
    }

    public Materialization filled(boolean filled) {
        return new Materialization(zone, tableId, filled, reason);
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
