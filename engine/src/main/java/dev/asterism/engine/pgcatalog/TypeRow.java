package dev.asterism.engine.pgcatalog;

import dev.asterism.engine.oid.BuiltInType;
import dev.asterism.engine.oid.Oids;
import dev.asterism.engine.system.Focus;
import dev.asterism.planner.schema.SystemTables;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TypeDefinition;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code pg_type}: a type that is built in or that a user made, or the array of one.
 *
 * @param elementOid that of the type itself, also in the row of its array
 * @param arrayOid 0 if there are no arrays of it
 */
record TypeRow(
        long elementOid,
        long arrayOid,
        boolean isArray,
        @Nullable BuiltInType builtIn,
        @Nullable NamedObject object) {
    private static final List<TypeRow> BUILT_IN = Arrays.stream(BuiltInType.values())
            .flatMap(type -> withArray(type.oid(), type.arrayOid(), type, null))
            .toList();

    static Stream<TypeRow> all(Reader reader, Focus focus) {
        return Stream.concat(
                BUILT_IN.stream().filter(row -> focus.takes(row.oid(), "")),
                reader.objects(TypeDefinition.class, focus).flatMap(TypeRow::of));
    }

    static List<TypeRow> builtIns() {
        return BUILT_IN;
    }

    static Optional<TypeRow> find(Reader reader, long oid) {
        return all(reader, Focus.on(oid)).filter(row -> row.oid() == oid).findFirst();
    }

    /** There are no arrays of a domain. */
    static Stream<TypeRow> of(NamedObject type) {
        return withArray(
                Oids.of(type.id()),
                type.as(TypeDefinition.class).domain() == null ? Oids.secondOf(type.id()) : 0,
                null,
                type);
    }

    private static Stream<TypeRow> withArray(
            long oid, long arrayOid, @Nullable BuiltInType builtIn, @Nullable NamedObject object) {
        return Stream.of(false, true)
                .filter(isArray -> !isArray || arrayOid != 0)
                .map(isArray -> new TypeRow(oid, arrayOid, isArray, builtIn, object));
    }

    long oid() {
        return isArray ? arrayOid : elementOid;
    }

    String schema() {
        return object == null ? SystemTables.PG_CATALOG : object.schema();
    }

    String name() {
        return (isArray ? "_" : "")
                + (object == null ? Objects.requireNonNull(builtIn).shortName() : object.name());
    }

    /** The type that a user made, unless this is its array. */
    Optional<NamedObject> own() {
        return Optional.ofNullable(isArray ? null : object);
    }

    Optional<TypeDefinition.Domain> domain() {
        return own().map(type -> type.as(TypeDefinition.class).domain());
    }

    /** The type of a domain's values. */
    Optional<DataType> base() {
        return own().filter(type -> domain().isPresent())
                .map(type -> type.as(TypeDefinition.class).type());
    }

    Storage storage() {
        Storage element = object == null
                ? Storage.of(Objects.requireNonNull(builtIn))
                : Storage.of(object.as(TypeDefinition.class).type());
        return isArray ? element.ofArray() : element;
    }

    /** The letter in {@code typtype}. */
    String kind() {
        if (own().isPresent()) {
            return domain().isPresent() ? "d" : "e";
        }
        return builtIn != null && "PX".indexOf(builtIn.category()) >= 0 ? "p" : "b";
    }

    String category() {
        DataType values =
                object == null ? null : object.as(TypeDefinition.class).type();
        if ((isArray && builtIn != BuiltInType.RECORD) || values instanceof ArrayType) {
            return "A";
        }
        return values instanceof EnumType
                ? "E"
                : String.valueOf(
                        (values == null ? Objects.requireNonNull(builtIn) : BuiltInType.of(values)).category());
    }

    /** How the names of the functions that read and write it begin, as in {@code int4in} and {@code array_recv}. */
    String functionPrefix() {
        if (isArray || builtIn == null) {
            return isArray ? "array_" : domain().isPresent() ? "domain_" : "enum_";
        }
        return builtIn.shortName()
                + (builtIn.shortName().matches("json.*|pg_.*|date|time.*|interval|numeric|record|any|void|uuid")
                        ? "_"
                        : "");
    }

    static Stream<String> functionPrefixes() {
        return Stream.concat(BUILT_IN.stream().map(TypeRow::functionPrefix), Stream.of("domain_", "enum_"))
                .distinct();
    }
}
