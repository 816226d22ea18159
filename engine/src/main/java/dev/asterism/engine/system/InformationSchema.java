package dev.asterism.engine.system;

import com.google.common.collect.ImmutableMap;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.type.DataType;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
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
                                columns(),
                                views(),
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
            @Nullable String comment) {}

    private record Column(Listing owner, int position, ColumnDefinition definition, Optional<NamedObject> domain) {
        DataType type() {
            return definition.type();
        }

        @Nullable
        Integer sortPosition() {
            int index = owner.sortColumnIds().indexOf(definition.id());
            return index < 0 ? null : index + 1;
        }
    }

    private InformationSchema() {}

    public static Map<String, SystemView<?>> viewsByName() {
        return Defined.VIEWS;
    }

    /** Every table and view of a catalog, by schema and name. */
    public static Stream<Listing> listings(Catalog catalog) {
        return inOrder(catalog.all().flatMap(object -> listing(object, catalog)));
    }

    private static Stream<Listing> listings(Viewpoint viewpoint, Focus focus) {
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

    private static SystemView<String> schemata() {
        return new SystemView<String>(
                        "schemata", catalog -> Stream.concat(Stream.of(SystemView.SCHEMA), catalog.schemas().stream()))
                .text("catalog_name", schema -> CATALOG)
                .text("schema_name", schema -> schema);
    }

    private static SystemView<Listing> tables() {
        return SystemView.<Listing>focused("tables", InformationSchema::listings)
                .fullName("table", Listing::schema, Listing::name)
                .keys("table_name")
                .text("table_type", Listing::type)
                .yesOrNo(
                        "is_insertable_into",
                        listing -> !listing.type().endsWith("VIEW")
                                && !listing.type().equals(FOREIGN))
                .text("remarks", Listing::comment);
    }

    private static SystemView<Column> columns() {
        return SystemView.<Column>focused(
                        "columns",
                        (viewpoint, focus) -> listings(viewpoint, focus)
                                .flatMap(owner ->
                                        columnsOf(owner, viewpoint.snapshot().catalog())))
                .fullName(
                        "table",
                        column -> column.owner().schema(),
                        column -> column.owner().name())
                .keys("table_name")
                .text("column_name", column -> column.definition().name())
                .integer("ordinal_position", Column::position)
                .text("column_default", column -> column.definition().defaultSql())
                .yesOrNo("is_nullable", column -> column.definition().nullable())
                .text("data_type", column -> column.type().kind().standardName())
                .integer("character_maximum_length", column -> TypeFacts.length(column.type()))
                .integer("numeric_precision", column -> TypeFacts.precision(column.type()))
                .integer("numeric_precision_radix", column -> TypeFacts.radix(column.type()))
                .integer("numeric_scale", column -> TypeFacts.scale(column.type()))
                .integer("datetime_precision", column -> TypeFacts.fractionalDigits(column.type()))
                .yesOrNo("is_identity", column -> column.definition().identity() != null)
                .text("remarks", column -> column.definition().comment())
                .integer("sort_position", Column::sortPosition)
                .text("udt_name", column -> TypeFacts.shortName(column.type()))
                .text(
                        "identity_generation",
                        column -> Optional.ofNullable(column.definition().identity())
                                .map(identity -> identity.always() ? "ALWAYS" : "BY DEFAULT")
                                .orElse(null))
                .text("is_generated", column -> column.definition().generatedSql() == null ? "NEVER" : "ALWAYS")
                .text("generation_expression", column -> column.definition().generatedSql())
                .text(
                        "domain_schema",
                        column -> column.domain().map(NamedObject::schema).orElse(null))
                .text(
                        "domain_name",
                        column -> column.domain().map(NamedObject::name).orElse(null));
    }

    private static Stream<Column> columnsOf(Listing owner, Catalog catalog) {
        return IntStream.range(0, owner.columns().size())
                .mapToObj(index -> new Column(
                        owner,
                        index + 1,
                        owner.columns().get(index),
                        TypePrinter.domainOf(owner.columns().get(index), catalog)));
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
                .yesOrNo("is_insertable_into", view -> false);
    }
}
