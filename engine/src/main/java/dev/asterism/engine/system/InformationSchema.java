package dev.asterism.engine.system;

import com.google.common.collect.ImmutableMap;
import dev.asterism.engine.access.UserRole;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.type.DataType;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of {@code information_schema}, with PostgreSQL's names and columns. */
public final class InformationSchema {
    /** How the names of the schemas of temporary tables begin. */
    public static final String TEMPORARY_PREFIX = SearchPath.TEMPORARY + "_";

    /** The type of a table in an attached database. */
    public static final String FOREIGN = "FOREIGN";

    public static final String SYSTEM_VIEW = "SYSTEM VIEW";

    public static final String CATALOG = "asterism";

    /** The views are defined only when a statement looks into the schema. */
    private static final class Defined {
        static final Map<String, SystemView<?>> VIEWS = Stream.of(
                        List.<SystemView<?>>of(
                                schemata(),
                                tables(),
                                ColumnViews.columns(),
                                ColumnViews.domains(),
                                views(),
                                viewTableUsage(),
                                characterSets(),
                                triggers(),
                                SequenceViews.sequences(),
                                FunctionViews.routines()),
                        ConstraintViews.all(),
                        StarViews.all(),
                        RollupViews.all(),
                        ActivityViews.all(),
                        AccessViews.all(),
                        StorageViews.all())
                .flatMap(List::stream)
                .collect(ImmutableMap.toImmutableMap(view -> view.table().name(), view -> view));
    }

    /** A table, a view or a system view. */
    public record Listing(
            String schema,
            String name,
            String type,
            List<ColumnDefinition> columns,
            List<Integer> sortColumnIds,
            @Nullable String comment) {
        boolean isWritable() {
            return !type.endsWith("VIEW") && !type.equals(FOREIGN);
        }
    }

    private record Schema(String name, String owner) {}

    private record Usage(ViewDefinition view, Identified table) {}

    private InformationSchema() {}

    public static Map<String, SystemView<?>> viewsByName() {
        return Defined.VIEWS;
    }

    /** Every table and view of a catalog, by schema and name. */
    public static Stream<Listing> listings(Catalog catalog) {
        return inOrder(catalog.all().flatMap(object -> listing(object, catalog)));
    }

    static Stream<Listing> listings(Viewpoint viewpoint, Focus focus) {
        return inOrder(Stream.concat(
                viewpoint
                        .objects(focus)
                        .flatMap(object -> listing(object, viewpoint.snapshot().catalog())),
                Defined.VIEWS.values().stream()
                        .map(SystemView::table)
                        .filter(view -> focus.takes(0, view.name()))
                        .map(view -> new Listing(
                                view.schema(), view.name(), SYSTEM_VIEW, view.columns(), List.of(), null))));
    }

    private static Stream<Listing> listing(Identified object, Catalog catalog) {
        if (object instanceof ViewDefinition view) {
            String type = Materialization.of(view.id(), catalog).isPresent() ? "MATERIALIZED VIEW" : "VIEW";
            return Stream.of(new Listing(view.schema(), view.name(), type, view.columns(), List.of(), view.comment()));
        }
        return object instanceof TableDefinition table
                ? Stream.of(new Listing(
                        table.schema(),
                        table.name(),
                        typeOf(table, catalog),
                        table.columns(),
                        table.sortColumnIds(),
                        table.comment()))
                : Stream.empty();
    }

    private static Stream<Listing> inOrder(Stream<Listing> listings) {
        return listings.sorted(Comparator.comparing((Listing listing) -> Catalog.fold(listing.schema()))
                .thenComparing(listing -> Catalog.fold(listing.name())));
    }

    private static String typeOf(TableDefinition table, Catalog catalog) {
        if (catalog.findAttachment(table.schema()).isPresent()) {
            return FOREIGN;
        }
        return table.schema().startsWith(TEMPORARY_PREFIX) ? "LOCAL TEMPORARY" : "BASE TABLE";
    }

    private static SystemView<Schema> schemata() {
        return SystemView.seenFrom(
                        "schemata",
                        UserRole.NONE,
                        viewpoint -> Stream.concat(
                                        Stream.of(SystemView.SCHEMA),
                                        viewpoint.visibility().schemas())
                                .map(name -> new Schema(
                                        name,
                                        viewpoint
                                                .rights()
                                                .protection(viewpoint
                                                        .snapshot()
                                                        .catalog()
                                                        .securable(name))
                                                .owner())))
                .text("catalog_name", schema -> CATALOG)
                .text("schema_name", Schema::name)
                .text("schema_owner", Schema::owner)
                .absent(
                        DataType.VARCHAR,
                        "default_character_set_catalog default_character_set_schema default_character_set_name sql_path");
    }

    private static SystemView<Listing> tables() {
        return SystemView.<Listing>focused("tables", InformationSchema::listings)
                .fullName("table", Listing::schema, Listing::name)
                .keys("table_name")
                .text("table_type", Listing::type)
                .yesOrNo("is_insertable_into", Listing::isWritable)
                .text("remarks", Listing::comment)
                .absent(
                        DataType.VARCHAR,
                        "self_referencing_column_name reference_generation user_defined_type_catalog user_defined_type_schema user_defined_type_name")
                .yesOrNo("is_typed", listing -> false)
                .absent(DataType.VARCHAR, "commit_action");
    }

    private static SystemView<ViewDefinition> views() {
        return SystemView.<ViewDefinition>focused(
                        "views",
                        (viewpoint, focus) -> viewpoint
                                .objects(focus, ViewDefinition.class::isInstance)
                                .map(ViewDefinition.class::cast))
                .fullName("table", ViewDefinition::schema, ViewDefinition::name)
                .keys("table_name")
                .text("view_definition", view -> view.sql().isEmpty() ? null : view.sql())
                .text("check_option", view -> "NONE")
                .yesOrNo("is_updatable", view -> false)
                .yesOrNo("is_insertable_into", view -> false)
                .yesOrNo("is_trigger_updatable", view -> false)
                .yesOrNo("is_trigger_deletable", view -> false)
                .yesOrNo("is_trigger_insertable_into", view -> false);
    }

    private static SystemView<Usage> viewTableUsage() {
        return new SystemView<Usage>(
                        "view_table_usage",
                        catalog -> catalog.views().stream()
                                .flatMap(view -> view.dependencies().stream()
                                        .flatMap(name -> catalog.findRelation(name).stream())
                                        .map(table -> new Usage(view, table))))
                .fullName(
                        "view",
                        usage -> usage.view().schema(),
                        usage -> usage.view().name())
                .fullName(
                        "table",
                        usage -> usage.table().schema(),
                        usage -> usage.table().name());
    }

    private static SystemView<String> characterSets() {
        return SystemView.seenFrom("character_sets", UserRole.NONE, viewpoint -> Stream.of("UTF8"))
                .absent(DataType.VARCHAR, "character_set_catalog character_set_schema")
                .text("character_set_name", name -> name)
                .text("character_repertoire", name -> "UCS")
                .text("form_of_use", name -> name)
                .fullName("default_collate", name -> null, name -> null);
    }

    /** There are none, but tools ask. */
    private static SystemView<String> triggers() {
        return SystemView.seenFrom("triggers", UserRole.NONE, viewpoint -> Stream.<String>empty())
                .absent(
                        DataType.VARCHAR,
                        "trigger_catalog trigger_schema trigger_name event_manipulation event_object_catalog event_object_schema event_object_table")
                .absent(DataType.INTEGER, "action_order")
                .absent(
                        DataType.VARCHAR,
                        "action_condition action_statement action_orientation action_timing action_reference_old_table")
                .absent(
                        DataType.VARCHAR,
                        "action_reference_new_table action_reference_old_row action_reference_new_row")
                .absent(DataType.TIMESTAMP_TZ, "created");
    }
}
