package dev.asterism.engine.pgcatalog;

import dev.asterism.engine.oid.BuiltInType;
import dev.asterism.engine.oid.Oids;
import dev.asterism.engine.oid.PartOids;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TypeDefinition;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.EnumType;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The lists of types, and of the labels of enums. */
final class TypeTables {
    private static final Set<BuiltInType> PREFERRED = EnumSet.of(
            BuiltInType.BOOL,
            BuiltInType.TEXT,
            BuiltInType.OID,
            BuiltInType.FLOAT8,
            BuiltInType.TIMESTAMPTZ,
            BuiltInType.INTERVAL);

    /** Those that take subscripts without being arrays, with the types of their parts. */
    private static final Map<BuiltInType, BuiltInType> PARTS = Map.of(
            BuiltInType.NAME,
            BuiltInType.CHAR,
            BuiltInType.INT2VECTOR,
            BuiltInType.INT2,
            BuiltInType.OIDVECTOR,
            BuiltInType.OID);

    private record Label(NamedObject type, EnumType.Label label, long place) {}

    private TypeTables() {}

    static List<Filling<?>> all() {
        return List.of(types(), labels());
    }

    private static Filling<TypeRow> types() {
        return new Filling<TypeRow>("pg_type", TypeRow::all)
                .keys("oid")
                .with("oid", TypeRow::oid)
                .with("typname", TypeRow::name)
                .lookUp("typnamespace", (reader, type) -> reader.schemaOid(type.schema()))
                .lookUp(
                        "typowner",
                        (reader, type) -> type.object() == null ? Reader.ADMIN : reader.owner(type.object()))
                .with("typlen", type -> type.storage().length())
                .with("typbyval", type -> type.storage().isByValue())
                .with("typtype", TypeRow::kind)
                .with("typcategory", TypeRow::category)
                .with("typispreferred", type -> !type.isArray() && PREFERRED.contains(type.builtIn()))
                .always("typisdefined", true)
                .always("typdelim", ",")
                .with("typelem", TypeTables::element)
                .with("typarray", type -> type.isArray() ? 0 : type.arrayOid())
                .with("typinput", type -> FunctionRow.oidOfBuiltIn(type.functionPrefix() + "in"))
                .with("typoutput", type -> FunctionRow.oidOfBuiltIn(type.functionPrefix() + "out"))
                .with("typreceive", type -> FunctionRow.oidOfBuiltIn(type.functionPrefix() + "recv"))
                .with("typsend", type -> FunctionRow.oidOfBuiltIn(type.functionPrefix() + "send"))
                .with("typalign", type -> type.storage().alignment())
                .with("typstorage", type -> type.storage().strategy())
                .with(
                        "typnotnull",
                        type -> type.domain()
                                .filter(domain -> !domain.nullable())
                                .isPresent())
                .with("typbasetype", type -> type.base().map(Oids::of).orElse(0L))
                .with(
                        "typtypmod",
                        type -> type.base().map(BuiltInType::modifier).orElse(BuiltInType.NO_MODIFIER))
                .with(
                        "typndims",
                        type -> type.base().filter(ArrayType.class::isInstance).isPresent() ? 1 : 0)
                .with("typcollation", type -> type.storage().collation())
                .with(
                        "typdefaultbin typdefault",
                        type -> type.domain()
                                .map(TypeDefinition.Domain::defaultSql)
                                .map(sql -> Definitions.value(sql, List.of()))
                                .orElse(null))
                .lookUp(
                        "typacl",
                        (reader, type) -> type.own()
                                .map(own -> Acls.of(reader, reader.protection(own)))
                                .orElse(null));
    }

    private static long element(TypeRow type) {
        return type.isArray()
                ? type.elementOid()
                : Optional.ofNullable(type.builtIn())
                        .map(PARTS::get)
                        .map(BuiltInType::oid)
                        .orElse(0L);
    }

    private static Filling<Label> labels() {
        return new Filling<Label>(
                        "pg_enum",
                        (reader, focus) ->
                                reader.objects(TypeDefinition.class, focus).flatMap(TypeTables::labelsOf))
                .keys("oid", "enumtypid")
                .lookUp(
                        "oid",
                        (reader, each) -> reader.oid(
                                PartOids.Kind.LABEL, each.type(), each.label().rank()))
                .lookUp("enumtypid", (reader, each) -> reader.oid(each.type()))
                .with("enumsortorder", each -> each.place() + 1.0)
                .with("enumlabel", each -> each.label().text());
    }

    private static Stream<Label> labelsOf(NamedObject type) {
        TypeDefinition definition = type.as(TypeDefinition.class);
        return definition.domain() == null && definition.type() instanceof EnumType labelled
                ? IntStream.range(0, labelled.labels().size())
                        .mapToObj(place -> new Label(type, labelled.labels().get(place), place))
                : Stream.empty();
    }
}
