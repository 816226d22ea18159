package dev.asterism.engine.system;

import dev.asterism.planner.bind.UserTypes;
import dev.asterism.planner.schema.SystemTables;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.catalog.TypeDefinition;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of {@code information_schema} that describe columns and domains. Columns that were added later stand last. */
final class ColumnViews {
    private static final int BYTES_PER_CHARACTER = 4;

    /** What PostgreSQL gives as the most bytes of a text without a length. */
    private static final int MOST_BYTES = 1 << 30;

    private record Column(InformationSchema.Listing owner, int position, ColumnDefinition definition, Catalog catalog) {
        DataType type() {
            return definition.type();
        }

        @Nullable
        Integer sortPosition() {
            int index = owner.sortColumnIds().indexOf(definition.id());
            return index < 0 ? null : index + 1;
        }

        boolean isNullable() {
            return definition.nullable()
                    && TypePrinter.domainOf(definition, catalog)
                            .map(domain -> UserTypes.rules(domain).nullable())
                            .orElse(true);
        }

        @Nullable
        String ofDomain(Function<NamedObject, String> fact) {
            return TypePrinter.domainOf(definition, catalog).map(fact).orElse(null);
        }

        @Nullable
        String ofIdentity(Function<SequenceDefinition, Object> fact) {
            return Optional.ofNullable(definition.identity())
                    .flatMap(identity -> catalog.findObject(identity.sequenceId()))
                    .map(sequence ->
                            fact.apply(sequence.as(SequenceDefinition.class)).toString())
                    .orElse(null);
        }
    }

    private record Domain(NamedObject object, Catalog catalog) {
        TypeDefinition definition() {
            return object.as(TypeDefinition.class);
        }

        DataType type() {
            return definition().type();
        }
    }

    private ColumnViews() {}

    static SystemView<?> columns() {
        SystemView<Column> view = SystemView.<Column>focused(
                        "columns",
                        (viewpoint, focus) -> InformationSchema.listings(viewpoint, focus)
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
                .yesOrNo("is_nullable", Column::isNullable);
        withType(view, Column::type)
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
                .text("domain_schema", column -> column.ofDomain(NamedObject::schema))
                .text("domain_name", column -> column.ofDomain(NamedObject::name))
                .text("domain_catalog", column -> column.ofDomain(domain -> InformationSchema.CATALOG));
        return withMoreOfType(view, Column::type, Column::catalog)
                .text("dtd_identifier", column -> Integer.toString(column.position()))
                .yesOrNo("is_self_referencing", column -> false)
                .text("identity_start", column -> column.ofIdentity(SequenceDefinition::start))
                .text("identity_increment", column -> column.ofIdentity(SequenceDefinition::increment))
                .text("identity_maximum", column -> column.ofIdentity(SequenceDefinition::maximum))
                .text("identity_minimum", column -> column.ofIdentity(SequenceDefinition::minimum))
                .yesOrNo(
                        "identity_cycle", column -> Boolean.parseBoolean(column.ofIdentity(SequenceDefinition::cycles)))
                .yesOrNo("is_updatable", column -> column.owner().isWritable());
    }

    static SystemView<?> domains() {
        SystemView<Domain> view = SystemView.<Domain>focused(
                        "domains",
                        (viewpoint, focus) -> viewpoint
                                .objects(
                                        focus,
                                        object -> object instanceof NamedObject named
                                                && named.definition() instanceof TypeDefinition type
                                                && type.domain() != null)
                                .map(object -> new Domain(
                                        (NamedObject) object,
                                        viewpoint.snapshot().catalog())))
                .fullName(
                        "domain",
                        domain -> domain.object().schema(),
                        domain -> domain.object().name());
        return withMoreOfType(withType(view, Domain::type), Domain::type, Domain::catalog)
                .text("udt_name", domain -> TypeFacts.shortName(domain.type()))
                .text(
                        "domain_default",
                        domain -> Objects.requireNonNull(domain.definition().domain())
                                .defaultSql())
                .text("dtd_identifier", domain -> "1");
    }

    private static <T> SystemView<T> withType(SystemView<T> view, Function<T, DataType> type) {
        return view.text("data_type", each -> type.apply(each).kind().standardName())
                .integer("character_maximum_length", each -> TypeFacts.length(type.apply(each)))
                .integer("numeric_precision", each -> TypeFacts.precision(type.apply(each)))
                .integer("numeric_precision_radix", each -> TypeFacts.radix(type.apply(each)))
                .integer("numeric_scale", each -> TypeFacts.scale(type.apply(each)))
                .integer("datetime_precision", each -> TypeFacts.fractionalDigits(type.apply(each)));
    }

    private static <T> SystemView<T> withMoreOfType(
            SystemView<T> view, Function<T, DataType> type, Function<T, Catalog> catalog) {
        return view.text("udt_catalog", each -> InformationSchema.CATALOG)
                .text("udt_schema", each -> schemaOf(type.apply(each), catalog.apply(each)))
                .integer("character_octet_length", each -> bytesOfText(type.apply(each)))
                .absent(DataType.VARCHAR, "interval_type character_set_catalog character_set_schema character_set_name")
                .absent(
                        DataType.VARCHAR,
                        "collation_catalog collation_schema collation_name scope_catalog scope_schema scope_name")
                .absent(DataType.INTEGER, "interval_precision maximum_cardinality");
    }

    private static String schemaOf(DataType type, Catalog catalog) {
        return ArrayType.elementOf(type) instanceof EnumType labelled
                ? catalog.findObject(labelled.id()).orElseThrow().schema()
                : SystemTables.PG_CATALOG;
    }

    private static @Nullable Long bytesOfText(DataType type) {
        if (!type.kind().isText()) {
            return null;
        }
        return type.precision() == 0 ? MOST_BYTES : Math.min(MOST_BYTES, (long) BYTES_PER_CHARACTER * type.precision());
    }

    private static Stream<Column> columnsOf(InformationSchema.Listing owner, Catalog catalog) {
        return IntStream.range(0, owner.columns().size())
                .mapToObj(index -> new Column(owner, index + 1, owner.columns().get(index), catalog));
    }
}
