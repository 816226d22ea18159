package dev.asterism.engine.system;

import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.schema.SystemTable;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.BatchReader;
import java.util.AbstractList;
import java.util.Comparator;
import java.util.List;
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

    static final String CATALOG = "asterism";

    /** Every statement is planned with this list, and few look into it, so the views are defined only when one does. */
    public static final List<SystemTable> TABLES = new AbstractList<>() {
        @Override
        public SystemTable get(int index) {
            return Defined.TABLES.get(index);
        }

        @Override
        public int size() {
            return Defined.TABLES.size();
        }
    };

    private static final class Defined {
        static final List<SystemView<?>> VIEWS = Stream.of(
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
                .toList();
        static final List<SystemTable> TABLES =
                VIEWS.stream().map(SystemView::table).toList();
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

    public static boolean isNamed(String schema) {
        return Catalog.fold(schema).equals(SystemView.SCHEMA);
    }

    public static boolean isSource(String source) {
        return source.startsWith(SystemView.SCHEMA + ".");
    }

    /** The rows of the view with this {@link SystemTable#source}. */
    public static BatchReader read(String source, Viewpoint viewpoint, int batchRows) {
        return Defined.VIEWS.stream()
                .filter(view -> view.table().source().equals(source))
                .findFirst()
                .orElseThrow()
                .read(viewpoint, batchRows);
    }

    /** Every table and view, by schema and name. */
    public static Stream<Listing> listings(Catalog catalog) {
        Stream<Listing> tables = catalog.tables().stream()
                .map(table -> new Listing(
                        table.schema(),
                        table.name(),
                        typeOf(table, catalog),
                        table.columns(),
                        table.sortColumnIds(),
                        table.comment()));
        Stream<Listing> views = catalog.views().stream()
                .map(view -> new Listing(
                        view.schema(),
                        view.name(),
                        Materialization.of(view.id(), catalog).isPresent() ? "MATERIALIZED VIEW" : "VIEW",
                        view.columns(),
                        List.of(),
                        view.comment()));
        Stream<Listing> own = TABLES.stream()
                .map(view -> new Listing(view.schema(), view.name(), "SYSTEM VIEW", view.columns(), List.of(), null));
        return Stream.concat(Stream.concat(tables, views), own)
                .sorted(Comparator.comparing((Listing listing) -> Catalog.fold(listing.schema()))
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
        return new SystemView<>("tables", InformationSchema::listings)
                .fullName("table", Listing::schema, Listing::name)
                .text("table_type", Listing::type)
                .yesOrNo(
                        "is_insertable_into",
                        listing -> !listing.type().endsWith("VIEW")
                                && !listing.type().equals(FOREIGN))
                .text("remarks", Listing::comment);
    }

    private static SystemView<Column> columns() {
        return new SystemView<Column>(
                        "columns", catalog -> listings(catalog).flatMap(owner -> columnsOf(owner, catalog)))
                .fullName(
                        "table",
                        column -> column.owner().schema(),
                        column -> column.owner().name())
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
        return new SystemView<ViewDefinition>("views", catalog -> catalog.views().stream())
                .fullName("table", ViewDefinition::schema, ViewDefinition::name)
                .text("view_definition", view -> view.sql().isEmpty() ? null : view.sql())
                .text("check_option", view -> "NONE")
                .yesOrNo("is_updatable", view -> false)
                .yesOrNo("is_insertable_into", view -> false);
    }
}
