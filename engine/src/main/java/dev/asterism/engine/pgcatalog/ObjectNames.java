package dev.asterism.engine.pgcatalog;

import com.google.common.collect.Iterables;
import dev.asterism.engine.access.Rights;
import dev.asterism.engine.oid.BuiltInType;
import dev.asterism.engine.oid.Oids;
import dev.asterism.engine.system.Focus;
import dev.asterism.planner.bind.UserTypes;
import dev.asterism.planner.parser.Spelling;
import dev.asterism.planner.parser.StatementParser;
import dev.asterism.planner.parser.TypeSpelling;
import dev.asterism.planner.statement.ObjectName;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.syntax.Names;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TypeDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeReference;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes from names to oids and back, along the session's search path. What the role may not see does not exist. */
record ObjectNames(Reader reader) {
    /** A type's name: what stands before its size and after it, and the brackets of an array. */
    private static final Pattern TYPE =
            Pattern.compile("(?i)(?:pg_catalog\\.)?([^(\\[]*+)(?:\\([\\d, ]*+\\))?([^(\\[]*+)(\\[\\d*+])?");

    static String qualified(String schema, String name) {
        return Spelling.forPostgresql(schema) + "." + Spelling.forPostgresql(name);
    }

    long oidOf(CatalogType type, String text) {
        return switch (type) {
            case REGCLASS ->
                findRelation(Spelling.qualified(text))
                        .orElseThrow(() -> missing(SqlState.UNDEFINED_TABLE, "relation", text))
                        .oid();
            case REGTYPE -> findType(text).orElseThrow(() -> missing(SqlState.UNDEFINED_OBJECT, "type", text));
            case REGPROC, REGPROCEDURE -> function(text).oid();
            case REGNAMESPACE ->
                reader.schemaOid(reader.schemas()
                        .filter(schema ->
                                Names.same(schema, Spelling.qualified(text).toString()))
                        .findFirst()
                        .orElseThrow(() -> missing(SqlState.UNDEFINED_SCHEMA, "schema", text)));
            case REGROLE ->
                reader.roleOid(role(Spelling.qualified(text).toString())
                        .orElseThrow(() -> missing(SqlState.UNDEFINED_OBJECT, "role", text)));
            default -> throw new IllegalArgumentException(type + " has no names");
        };
    }

    Optional<String> nameOf(CatalogType type, long oid) {
        return switch (type) {
            case REGCLASS -> ClassRow.find(reader, oid).map(row -> relation(row.schema(), row.name()));
            case REGTYPE -> Optional.ofNullable(type(oid, null));
            case REGPROC -> FunctionRow.find(reader, oid).map(this::function);
            case REGPROCEDURE ->
                FunctionRow.find(reader, oid)
                        .map(row -> row.parameters().stream()
                                .map(parameter -> type(Oids.of(parameter.type()), null))
                                .collect(Collectors.joining(",", function(row) + "(", ")")));
            case REGNAMESPACE -> reader.findSchema(oid).map(Spelling::forPostgresql);
            case REGROLE ->
                Optional.ofNullable(reader.roles().get(oid)).map(role -> Spelling.forPostgresql(role.user()));
            default -> throw new IllegalArgumentException(type + " has no names");
        };
    }

    Optional<Boolean> isOnPath(CatalogType type, long oid) {
        return switch (type) {
            case REGCLASS -> ClassRow.find(reader, oid).map(row -> isRelationOnPath(row.schema(), row.name()));
            case REGTYPE -> TypeRow.find(reader, oid).map(row -> row.object() == null || isTypeOnPath(row.object()));
            default -> FunctionRow.find(reader, oid).map(this::isOnPath);
        };
    }

    /** A relation's name, with its schema unless the search path finds it. */
    String relation(String schema, String name) {
        return isRelationOnPath(schema, name) ? Spelling.forPostgresql(name) : qualified(schema, name);
    }

    /** A column may be of a type in a schema that its reader may not use, so here a type also has a name if something visible uses it. */
    @Nullable
    String type(long oid, @Nullable Long modifier) {
        BuiltInType builtIn = BuiltInType.find(oid).orElse(null);
        if (builtIn != null) {
            return builtIn.sqlName(modifier) + (oid == builtIn.oid() ? "" : "[]");
        }
        return Oids.idOf(oid).stream()
                .boxed()
                .flatMap(id -> reader.whole().findObject(id).stream())
                .filter(object -> object.definition() instanceof TypeDefinition)
                .filter(type -> reader.viewpoint().visibility().shows(type)
                        || reader.objects(Focus.ALL)
                                .anyMatch(user -> user.uses().contains(type.id())))
                .map(type -> (isTypeOnPath(type)
                                ? Spelling.forPostgresql(type.name())
                                : qualified(type.schema(), type.name()))
                        + (oid == Oids.of(type.id()) ? "" : "[]"))
                .findFirst()
                .orElse(null);
    }

    /** The schemas in which a name is looked for, in order. */
    List<String> schemasFor(QualifiedName name) {
        return reader.viewpoint().outside().path().schemasFor(name);
    }

    private boolean isRelationOnPath(String schema, String name) {
        QualifiedName bare = new QualifiedName(null, name);
        int place = Iterables.indexOf(schemasFor(bare), searched -> Names.same(searched, schema));
        return place == 0
                || (place > 0
                        && findRelation(bare)
                                .filter(row -> Names.same(row.schema(), schema))
                                .isPresent());
    }

    private boolean isTypeOnPath(NamedObject type) {
        return findBuiltIn(type.name()).isEmpty()
                && findUserType(new QualifiedName(null, type.name()))
                        .filter(found -> found.id() == type.id())
                        .isPresent();
    }

    private boolean isOnPath(FunctionRow row) {
        return row.object() == null
                || schemasFor(new QualifiedName(null, row.name())).stream()
                        .anyMatch(schema -> Names.same(schema, row.schema()));
    }

    private String function(FunctionRow row) {
        return isOnPath(row) ? Spelling.forPostgresql(row.name()) : qualified(row.schema(), row.name());
    }

    private Optional<ClassRow> findRelation(QualifiedName name) {
        List<ClassRow> named = ClassRow.all(reader, Focus.on(name.name()))
                .filter(row -> Names.same(row.name(), name.name()))
                .toList();
        return schemasFor(name).stream()
                .flatMap(schema -> named.stream().filter(row -> Names.same(row.schema(), schema)))
                .findFirst();
    }

    private Optional<Long> findType(String text) {
        Matcher parts = TYPE.matcher(text.strip());
        Optional<Long> builtIn = parts.matches() && !parts.group(1).strip().equalsIgnoreCase("char")
                ? findBuiltIn((parts.group(1) + parts.group(2)).strip())
                        .map(row -> parts.group(3) == null ? row.oid() : row.arrayOid())
                : Optional.empty();
        if (builtIn.isPresent()) {
            return builtIn;
        }
        DataType type;
        try {
            type = TypeSpelling.parse(text);
        } catch (AsterismException failure) {
            if (failure.state() == SqlState.FEATURE_NOT_SUPPORTED) {
                return Optional.empty();
            }
            throw failure;
        }
        return ArrayType.elementOf(type) instanceof TypeReference reference
                ? findUserType(new QualifiedName(reference.schema(), reference.name())).stream()
                        .flatMap(TypeRow::of)
                        .filter(row -> row.isArray() == type instanceof ArrayType)
                        .map(TypeRow::oid)
                        .findFirst()
                : Optional.of(Oids.of(type));
    }

    /** Our parser takes {@code varchar} for {@code text}, and knows no names of arrays, so PostgreSQL's own names come first. */
    private static Optional<TypeRow> findBuiltIn(String name) {
        return TypeRow.builtIns().stream()
                .filter(row -> row.name().equalsIgnoreCase(name)
                        || (!row.isArray()
                                && Objects.requireNonNull(row.builtIn())
                                        .sqlName(null)
                                        .equalsIgnoreCase(name)))
                .findFirst();
    }

    private Optional<NamedObject> findUserType(QualifiedName name) {
        return reader.viewpoint().outside().path().findObjects(TypeDefinition.class, name).stream()
                .filter(reader.viewpoint().visibility()::shows)
                .findFirst();
    }

    /** The name may have the types of the arguments. */
    private FunctionRow function(String text) {
        ObjectName written = StatementParser.name(text);
        QualifiedName name = written.name();
        List<DataType> types = written.parameters() == null
                ? null
                : written.parameters().stream()
                        .map(type -> new UserTypes(reader.viewpoint().outside().path())
                                .resolve(type)
                                .type())
                        .toList();
        List<FunctionRow> found = FunctionRow.all(reader, Focus.on(name.name()))
                .filter(row -> Names.same(row.name(), name.name()))
                .filter(row -> name.schema() == null ? isOnPath(row) : Names.same(row.schema(), name.schema()))
                .filter(row -> types == null
                        || row.definition()
                                .map(function -> function.takes(types))
                                .orElse(true))
                .toList();
        if (found.size() > 1 && types == null) {
            throw new AsterismException(
                    SqlState.AMBIGUOUS_FUNCTION, "several functions are named " + ValueParser.quote(text));
        }
        return found.stream().findFirst().orElseThrow(() -> missing(SqlState.UNDEFINED_FUNCTION, "function", text));
    }

    private Optional<String> role(String name) {
        List<String> roles = reader.roles().values().stream().map(Rights::user).toList();
        return Stream.of(name, name.toLowerCase(Locale.ROOT))
                .filter(roles::contains)
                .findFirst();
    }

    private static AsterismException missing(SqlState state, String kind, String name) {
        return new AsterismException(state, "%s %s does not exist".formatted(kind, ValueParser.quote(name)));
    }
}
