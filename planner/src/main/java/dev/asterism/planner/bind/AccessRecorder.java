package dev.asterism.planner.bind;

import dev.asterism.planner.schema.Access;
import dev.asterism.planner.schema.AttachedTable;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.schema.NamedRelation;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.schema.StoredTable;
import dev.asterism.planner.schema.SystemTable;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.RowAction;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.privilege.Policy;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Securable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the {@link Access} of one statement while it is bound. */
public final class AccessRecorder {
    private final Authority authority;
    private final SearchPath path;
    private final Set<Access.Need> needs = new LinkedHashSet<>();
    private final List<Use> uses = new ArrayList<>();
    private final IdentityHashMap<BoundQuery.Source, Runnable> onRead = new IdentityHashMap<>();
    private final Map<Access.Reading, Optional<List<Policy>>> policies = new HashMap<>();
    private final Map<Securable, Boolean> seenWhole = new HashMap<>();
    private final Map<Securable, Boolean> owned = new HashMap<>();
    private final Map<Privilege, Set<Integer>> written = new EnumMap<>(Privilege.class);
    private @Nullable Use target;

    /**
     * One place where a relation is named.
     *
     * @param written its name there; empty within a view
     * @param columns the ids of those that are read
     */
    record Use(NamedRelation relation, List<String> written, long view, Set<Integer> columns) {
        Access.Need need(Privilege privilege, Set<Integer> on) {
            return new Access.Need(relation.securable(), relation.fullName().name(), privilege, Set.copyOf(on), view);
        }
    }

    AccessRecorder(Authority authority, SearchPath path) {
        this.authority = authority;
        this.path = path;
    }

    /** Checks a privilege now, and has it checked at each execution. */
    public void require(Access.Need need) {
        if (needs.add(need)) {
            authority.require(need);
        }
    }

    /** Comes before a name of the statement's own text is looked up, and so before an attached database is asked. */
    void lookUp(QualifiedName name) {
        path.findOwn(name)
                .ifPresentOrElse(
                        found -> lookInto(found.fullName().schema()),
                        () -> path.schemasFor(name).stream()
                                .filter(schema -> name.schema() != null
                                        || path.catalog().findAttachment(schema).isPresent())
                                .forEach(this::lookInto));
    }

    void lookInto(String schema) {
        if (!SearchPath.isTemporary(schema) && path.catalog().findSchema(schema).isPresent()) {
            require(new Access.Need(
                    path.catalog().securable(schema), schema, Privilege.USAGE, Set.of(), Authority.OWN));
        }
    }

    Use read(NamedRelation relation, List<String> name, long view) {
        Use use = admit(relation, name, view);
        uses.add(use);
        return use;
    }

    /** Names the table that the statement changes. */
    void target(StoredTable table) {
        if (target == null) {
            target = admit(table, List.of(), Authority.OWN);
        }
    }

    private Use admit(NamedRelation relation, List<String> name, long view) {
        if (!(relation instanceof SystemTable)) {
            authority.requireAny(relation.securable(), relation.fullName().name(), view);
        }
        return new Use(relation, name, view, new HashSet<>());
    }

    /** From now on, reading one of these fields counts as reading that column of the relation. */
    FromItem watching(FromItem rows, Use use) {
        // An attached table is granted whole, since its columns have no lasting ids.
        if (!(use.relation() instanceof AttachedTable)) {
            List<ColumnDefinition> columns = use.relation().definitions();
            for (Field field : rows.fields()) {
                onRead.put(
                        field.source(),
                        () -> use.columns().add(columns.get(field.index()).id()));
            }
        }
        return rows;
    }

    FromItem watchingTarget(FromItem rows) {
        return watching(rows, target());
    }

    void noteUse(Field field) {
        Runnable note = onRead.get(field.source());
        if (note != null) {
            note.run();
        }
    }

    void readTarget(Collection<Integer> columnIds) {
        target().columns().addAll(columnIds);
    }

    /** Whether the statement reads what it changes, as in {@code WHERE} or {@code RETURNING}. */
    boolean readsTarget() {
        return !target().columns().isEmpty();
    }

    void write(RowAction action, Collection<Integer> columnIds) {
        Privilege privilege = switch (action) {
            case INSERT -> Privilege.INSERT;
            case UPDATE -> Privilege.UPDATE;
            case DELETE -> Privilege.DELETE;
        };
        written.computeIfAbsent(privilege, first -> new HashSet<>()).addAll(columnIds);
    }

    Use target() {
        return Objects.requireNonNull(target, "a query changes no table");
    }

    /** In the order in which they were named. */
    List<Use> uses() {
        return uses;
    }

    Optional<List<Policy>> policies(long table, long view) {
        return policies.computeIfAbsent(new Access.Reading(table, view), first -> authority.policies(table, view));
    }

    boolean seesWhole(NamedRelation relation) {
        return relation instanceof SystemTable || seenWhole.computeIfAbsent(relation.securable(), authority::seesWhole);
    }

    boolean owns(Securable relation) {
        return owned.computeIfAbsent(relation, authority::owns);
    }

    public Access access() {
        Set<Access.Need> all = new LinkedHashSet<>(needs);
        addNeedsOfTarget(all);
        all.addAll(ofReading());
        return new Access(List.copyOf(all), Map.copyOf(policies), Map.copyOf(seenWhole), Map.copyOf(owned));
    }

    private void addNeedsOfTarget(Set<Access.Need> all) {
        Use changed = target;
        if (changed != null) {
            written.forEach((privilege, columns) -> all.add(changed.need(privilege, columns)));
            if (readsTarget() || written.isEmpty()) {
                all.add(changed.need(Privilege.SELECT, changed.columns()));
            }
        }
    }

    /** Binds a change inside {@code WITH}, which has a target of its own. */
    <T> T withOtherTarget(Supplier<T> work) {
        Use outside = target;
        Map<Privilege, Set<Integer>> writtenOutside = Map.copyOf(written);
        target = null;
        written.clear();
        T result = work.get();
        addNeedsOfTarget(needs);
        target = outside;
        written.clear();
        written.putAll(writtenOutside);
        return result;
    }

    /** What the relations that are read need. */
    public List<Access.Need> ofReading() {
        return uses.stream()
                .filter(use -> !(use.relation() instanceof SystemTable))
                .map(use -> use.need(Privilege.SELECT, use.columns()))
                .toList();
    }
}
