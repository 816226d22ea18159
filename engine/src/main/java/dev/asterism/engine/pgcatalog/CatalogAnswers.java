package dev.asterism.engine.pgcatalog;

import dev.asterism.engine.access.Login;
import dev.asterism.engine.access.Rights;
import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.activity.Activity;
import dev.asterism.engine.activity.RunningQuery;
import dev.asterism.engine.activity.SessionActivity;
import dev.asterism.engine.oid.Oids;
import dev.asterism.engine.system.Focus;
import dev.asterism.engine.system.InformationSchema;
import dev.asterism.engine.system.Viewpoint;
import dev.asterism.executor.expression.SystemCatalog;
import dev.asterism.planner.parser.Keywords;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.CatalogType;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Answers the functions of {@code pg_catalog} for one statement, from the same rows that its relations have. */
public final class CatalogAnswers implements SystemCatalog {
    private final Reader reader;
    private final ObjectNames names;
    private final Definitions definitions;

    public CatalogAnswers(Viewpoint viewpoint) {
        this.reader = new Reader(viewpoint);
        this.names = new ObjectNames(reader);
        this.definitions = new Definitions(reader);
    }

    @Override
    public long oidOf(CatalogType type, String name) {
        return names.oidOf(type, name);
    }

    @Override
    public @Nullable String nameOf(CatalogType type, long oid) {
        return names.nameOf(type, oid).orElse(null);
    }

    @Override
    public @Nullable String typeName(long oid, @Nullable Long modifier) {
        return names.type(oid, modifier);
    }

    @Override
    public @Nullable String plainName(long oid) {
        Rights role = reader.roles().get(oid);
        return role != null
                ? role.user()
                : oid == Reader.DATABASE
                        ? InformationSchema.CATALOG
                        : reader.findSchema(oid).orElse(null);
    }

    @Override
    public @Nullable String columnName(long relation, long number) {
        return ClassRow.find(reader, relation).stream()
                .flatMap(row -> ColumnTables.of(reader, row))
                .filter(column -> column.number() == number)
                .map(column -> column.definition().name())
                .findFirst()
                .orElse(null);
    }

    @Override
    public @Nullable String definition(Definition kind, long oid, boolean pretty) {
        Optional<String> text = switch (kind) {
            case INDEX ->
                ClassRow.find(reader, oid)
                        .map(row -> row.object() instanceof TableDefinition table && row.index() != null
                                ? definitions.index(table, row.index(), pretty)
                                : null);
            case CONSTRAINT ->
                ConstraintRow.all(reader, Focus.on(oid))
                        .filter(row -> row.oid() == oid)
                        .findFirst()
                        .map(row -> definitions.constraint(row, pretty));
            case VIEW ->
                reader.views(Focus.on(oid))
                        .filter(view -> reader.oid(view) == oid)
                        .findFirst()
                        .map(definitions::query);
            case RULE ->
                reader.views(Focus.on(oid))
                        .filter(view -> Oids.secondOf(view.id()) == oid)
                        .findFirst()
                        .map(definitions::rule);
            case FUNCTION -> FunctionRow.find(reader, oid).map(definitions::function);
            case ARGUMENTS, IDENTITY_ARGUMENTS ->
                FunctionRow.find(reader, oid).map(row -> definitions.arguments(row, kind == Definition.ARGUMENTS));
            case RESULT -> FunctionRow.find(reader, oid).map(definitions::result);
            case BODY -> FunctionRow.find(reader, oid).map(definitions::body);
        };
        return text.orElse(null);
    }

    @Override
    public @Nullable String comment(long oid, long column) {
        return DependencyTables.comments(reader, Focus.on(oid))
                .filter(comment ->
                        comment.subject().oid() == oid && comment.subject().column() == column)
                .map(DependencyTables.Comment::text)
                .findFirst()
                .orElse(null);
    }

    @Override
    public @Nullable Boolean isOnPath(CatalogType type, long oid) {
        return names.isOnPath(type, oid).orElse(null);
    }

    @Override
    public long securedBy(CatalogType type, long oid) {
        Optional<Long> other = type == CatalogType.REGTYPE
                ? TypeRow.find(reader, oid).map(TypeRow::elementOid)
                : ClassRow.find(reader, oid).map(ClassRow::object).map(reader::oid);
        return other.orElse(oid);
    }

    @Override
    public boolean isBuiltIn(long oid) {
        return oid < Oids.FIRST_OF_USERS;
    }

    @Override
    public boolean isWritable(long relation) {
        return ClassRow.find(reader, relation)
                .filter(row -> row.kind() == ClassRow.Kind.TABLE && row.object() != null)
                .isPresent();
    }

    @Override
    public @Nullable Long bytes(long relation) {
        return ClassRow.find(reader, relation)
                .filter(row -> row.table().isEmpty()
                        || reader.rights().seesWhole(row.table().get().securable()))
                .map(row -> row.own().flatMap(reader::data).map(Reader::bytes).orElse(0L))
                .orElse(null);
    }

    @Override
    public long databaseBytes() {
        return reader.objects(Focus.ALL)
                .flatMap(object -> reader.data(object).stream())
                .mapToLong(Reader::bytes)
                .sum();
    }

    @Override
    public List<String> searchPath(boolean implicit) {
        SearchPath path = reader.viewpoint().outside().path();
        List<String> visible = reader.schemas().toList();
        return path.schemas(implicit).stream()
                .flatMap(name -> path.findSchema(name).stream())
                .filter(visible::contains)
                .distinct()
                .toList();
    }

    @Override
    public long temporarySchema() {
        return reader.schemas()
                .filter(SearchPath::isTemporary)
                .mapToLong(reader::schemaOid)
                .findFirst()
                .orElse(0);
    }

    @Override
    public List<String> initialGrants(String kind, long owner) {
        return Acls.initial(kind, Objects.requireNonNullElse(plainName(owner), Long.toString(owner)));
    }

    @Override
    public List<List<Object>> privileges(List<String> items) {
        return items.stream()
                .flatMap(Acls::parse)
                .map(grant -> List.<Object>of(
                        reader.roleOid(grant.grantor()),
                        reader.roleOid(grant.grantee()),
                        grant.privilege().name(),
                        grant.grantable()))
                .toList();
    }

    @Override
    public Map<String, Boolean> keywords() {
        Map<String, Boolean> words = new TreeMap<>();
        Keywords.reserved().forEach(word -> words.put(word.toLowerCase(Locale.ROOT), true));
        Keywords.unreserved().forEach(word -> words.put(word.toLowerCase(Locale.ROOT), false));
        return words;
    }

    @Override
    public long sessionId() {
        return reader.viewpoint().session().id();
    }

    @Override
    public Instant openedAt() {
        return reader.viewpoint().outside().openedAt();
    }

    @Override
    public boolean stop(long sessionId, boolean wholeSession) {
        Activity activity = reader.viewpoint().activity();
        Login login = reader.rights().asLogin();
        Optional.ofNullable(reader.viewpoint().session().latestQuery()).ifPresent(RunningQuery::audit);
        SessionActivity session = activity.sessions()
                .filter(each -> each.id() == sessionId)
                .findFirst()
                .orElse(null);
        if (session == null) {
            return false;
        }
        if (!login.oversees(session.login())) {
            login.require(UserRole.ADMIN, "stopping another user's work");
        }
        try {
            if (wholeSession) {
                activity.killSession(sessionId, login);
            } else {
                session.queries().toList().forEach(query -> activity.killQuery(query.id(), login));
            }
        } catch (AsterismException failure) {
            // It has just ended by itself.
            if (failure.state() != SqlState.UNDEFINED_OBJECT) {
                throw failure;
            }
        }
        return true;
    }
}
