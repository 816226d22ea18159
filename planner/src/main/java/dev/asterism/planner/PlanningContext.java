package dev.asterism.planner;

import dev.asterism.planner.optimize.DisabledRules;
import dev.asterism.planner.schema.AttachedTables;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.schema.FileRelations;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.schema.SystemTables;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.snapshot.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a plan depends on besides its statement.
 *
 * @param schemas where a name without a schema is looked for
 * @param temporarySchema the schema of the session's temporary tables, which is searched first; null if there is none
 * @param parameters one for each {@code ?}. The plan depends on their types, and uses their values only as estimates.
 *     Type {@code NULL} stands for a NULL or a value not yet known, and takes the type that its place asks for.
 * @param disabledRules rules that must not fire, beside those that the two switches turn off
 */
public record PlanningContext(
        Snapshot snapshot,
        List<String> schemas,
        @Nullable String temporarySchema,
        SystemTables systemTables,
        AttachedTables attachedTables,
        FileRelations files,
        EarlyRows earlyRows,
        List<TypedValue> parameters,
        boolean starRewrite,
        boolean optionalRules,
        DisabledRules disabledRules,
        Authority authority) {
    public SearchPath searchPath() {
        return new SearchPath(snapshot, schemas, temporarySchema, systemTables, attachedTables);
    }

    /** The context of a session with no temporary, system or attached tables, and no files. */
    public PlanningContext(
            Snapshot snapshot, String schema, List<TypedValue> parameters, boolean starRewrite, boolean optionalRules) {
        this(
                snapshot,
                List.of(schema),
                null,
                SystemTables.NONE,
                AttachedTables.NONE,
                FileRelations.NONE,
                EarlyRows.NONE,
                parameters,
                starRewrite,
                optionalRules,
                DisabledRules.NONE,
                Authority.UNRESTRICTED);
    }
}
