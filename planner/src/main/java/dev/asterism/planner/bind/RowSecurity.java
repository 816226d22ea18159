package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.StatementPlan;
import dev.asterism.planner.schema.Access;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.schema.NamedRelation;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.schema.StoredTable;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.StarDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.privilege.Policy;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Protection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/**
 * Hides the rows that a role may not see, while one statement is bound. A table gets its policies as a filter, and both
 * that filter and a view of part of a table get a barrier above them. Their failures quote no value, except to their owner.
 *
 * <p>A view reads with its owner's privileges and policies. A star has its owner's too, and also its reader's policies.
 */
public final class RowSecurity {
    private final AccessRecorder access;
    private final SearchPath path;
    private final PolicyBinder conditions;
    private Place place = new Place(Text.STATEMENT, Authority.OWN, null, null, null);
    private Policy.@Nullable Command targetCommand;
    private boolean targetIsRead;

    /**
     * The text that is being bound.
     *
     * @param view whose owner's rights it has
     * @param pinnedSchema in a function that a view or a policy calls, the only schema of the names that have none
     */
    private record Place(
            Text text,
            long view,
            @Nullable Star star,
            Policy.@Nullable Condition policy,
            @Nullable String pinnedSchema) {}

    private enum Text {
        STATEMENT,
        /** A default, a check or another text of a table or a domain, whose maker could look into the schemas that it names. */
        OF_TABLE,
        /** A function's body in quotes, whose names are looked up at each call. */
        QUOTED_BODY,
        /** A view, a policy or another body, whose names were looked up when it was made. */
        STORED
    }

    /** A star whose tables are being read, in their declared order. */
    private static final class Star {
        final StarDefinition shape;
        final long reader;
        final List<UnaryOperator<PlanNode>> afterJoins = new ArrayList<>();
        int tablesRead;

        Star(StarDefinition shape, long reader) {
            this.shape = shape;
            this.reader = reader;
        }

        boolean nextIsOuter() {
            int relation = tablesRead++ - 1;
            return relation >= 0 && shape.relations().get(relation).outer();
        }
    }

    RowSecurity(AccessRecorder access, SearchPath path) {
        this.access = access;
        this.path = path;
        this.conditions = new PolicyBinder(this, path);
    }

    /** Whether names are looked up now, and not when the text was made. */
    boolean looksUp() {
        return place.text() != Text.STORED;
    }

    /** For the schema of a function or a type that the text names. */
    void lookInto(String schema) {
        if (looksUp() && place.text() != Text.OF_TABLE) {
            access.lookInto(schema);
        }
    }

    public <T> T inTextOfTable(Supplier<T> work) {
        return at(new Place(Text.OF_TABLE, Authority.OWN, null, null, null), work);
    }

    /** A name as it is to be looked up. The reader's search path must not change what a view or a policy hides. */
    QualifiedName pinned(QualifiedName name) {
        return name.schema() == null && place.pinnedSchema() != null
                ? new QualifiedName(place.pinnedSchema(), name.name())
                : name;
    }

    /** Binds the body of a function that is called. It has the rights of the role itself, whatever view calls it. */
    <T> T inCall(NamedObject function, Supplier<T> work) {
        lookInto(function.schema());
        access.require(
                new Access.Need(function.securable(), function.name(), Privilege.EXECUTE, Set.of(), Authority.OWN));
        boolean quoted = function.as(FunctionDefinition.class).form() == FunctionDefinition.Form.QUOTED;
        boolean pins = place.text() == Text.STORED || place.pinnedSchema() != null;
        return at(
                new Place(
                        quoted ? Text.QUOTED_BODY : Text.STORED,
                        Authority.OWN,
                        null,
                        null,
                        pins ? function.schema() : null),
                work);
    }

    /**
     * The rows of a relation that may be seen.
     *
     * @param find looks the name up, unless a policy has stored what it means
     * @param rowsOf gives all the rows
     */
    FromItem read(
            SqlIdentifier name,
            Supplier<NamedRelation> find,
            Function<NamedRelation, FromItem> rowsOf,
            Binding binding) {
        Policy.Condition policy = place.policy();
        Policy.Source source = policy == null ? null : PolicyBinder.sourceNamed(policy, name);
        NamedRelation found = source == null ? find.get() : conditions.find(source);
        AccessRecorder.Use use =
                access.read(found, place.text() == Text.STATEMENT ? List.copyOf(name.names) : List.of(), place.view());
        FromItem rows = access.watching(rowsOf.apply(found), use);
        if (found instanceof StoredTable table) {
            rows = visible(rows, table, binding);
        }
        return source == null ? rows : PolicyBinder.asWritten(rows, rows.fields(), found, source);
    }

    private FromItem visible(FromItem rows, StoredTable table, Binding binding) {
        Star star = place.star();
        List<Long> views = star == null ? List.of(place.view()) : List.of(star.reader, place.view());
        boolean outer = star != null && star.nextIsOuter();
        FromItem visible = rows;
        for (long view : views) {
            Optional<List<Policy>> policies = access.policies(table.id(), view);
            if (policies.isEmpty()) {
                continue;
            }
            PolicyBinder.Demand demand = PolicyBinder.Demand.using(Policy.Command.SELECT);
            if (star != null && outer) {
                // A filter below a left join would keep the facts of the hidden rows.
                FromItem padded = binding.plans().padded(rows);
                star.afterJoins.add(joined ->
                        conditions.filter(padded.over(joined), table, policies.get(), List.of(demand), view, binding));
            } else {
                visible = visible.over(BarrierNode.hiding(
                        conditions.filter(visible, table, policies.get(), List.of(demand), view, binding)));
            }
        }
        return visible;
    }

    /** Binds the query of a view or a star. */
    BoundQuery inView(ViewDefinition view, Binding binding, Supplier<BoundQuery> query) {
        boolean invoker = path.catalog()
                .permissions()
                .find(view.securable())
                .filter(protection -> protection.has(Protection.Option.SECURITY_INVOKER))
                .isPresent();
        Star star = view.star() == null ? null : new Star(view.star(), place.view());
        int earlierUses = access.uses().size();
        Concealer concealer = new Concealer(binding.plans());
        BoundQuery bound = at(new Place(Text.STORED, invoker ? Authority.OWN : view.id(), star, null, null), query);
        PlanNode plan = bound.rows().plan();
        for (UnaryOperator<PlanNode> filter : star == null ? List.<UnaryOperator<PlanNode>>of() : star.afterJoins) {
            plan = filter.apply(plan);
        }
        boolean hides = !access.uses().stream().skip(earlierUses).allMatch(use -> access.seesWhole(use.relation()));
        Projection rows = bound.rows().withPlan(hides ? BarrierNode.hiding(plan) : plan);
        // With its reader's rights, a view's own expressions meet only what the reader may see.
        boolean conceals = hides && !invoker && !access.owns(view.securable());
        return new BoundQuery(conceals ? concealer.conceal(rows, view.describe()) : rows, bound.columns());
    }

    <T> T inPolicy(Policy.Condition policy, long view, Supplier<T> work) {
        return at(new Place(Text.STORED, view, null, policy, null), work);
    }

    private <T> T at(Place inner, Supplier<T> work) {
        Place outer = place;
        place = inner;
        try {
            return work.get();
        } finally {
            place = outer;
        }
    }

    /** Comes before an {@code UPDATE}, a {@code DELETE} or a {@code MERGE} is bound. */
    public void changing(Statement.ChangeKind kind, boolean readsTarget) {
        targetIsRead = readsTarget;
        targetCommand = switch (kind) {
            case UPDATE -> Policy.Command.UPDATE;
            case DELETE -> Policy.Command.DELETE;
            case MERGE -> null;
        };
    }

    /** Binds a change inside {@code WITH}. */
    <T> T inOtherWrite(Supplier<T> work) {
        Policy.Command command = targetCommand;
        boolean isRead = targetIsRead;
        targetCommand = null;
        targetIsRead = false;
        T result = access.withOtherTarget(work);
        targetCommand = command;
        targetIsRead = isRead;
        return result;
    }

    /** The rows of a scan that {@code FOR UPDATE} may claim: those that the role itself may update, also through a view. */
    PlanNode claimable(ScanNode scan, Binding binding) {
        StoredTable table = scan.table;
        access.require(
                new Access.Need(table.securable(), table.fullName().name(), Privilege.UPDATE, Set.of(), Authority.OWN));
        List<Column> row = scan.output().stream()
                .map(column -> binding.references().to(column, true))
                .toList();
        FromItem rows = Namespace.item(
                new FromItem(scan, row, List.of(), List.of()), table.fullName(), table.definitions(), List.of());
        List<PolicyBinder.Demand> demands = List.of(PolicyBinder.Demand.using(Policy.Command.UPDATE));
        return access.policies(table.id(), Authority.OWN)
                .<PlanNode>map(policies ->
                        BarrierNode.hiding(conditions.filter(rows, table, policies, demands, Authority.OWN, binding)))
                .orElse(scan);
    }

    /** Whether the statement turned out to read its table, and so must be bound again with the policies for reading. */
    public boolean missedReadPolicies() {
        return !targetIsRead && access.readsTarget() && targetPolicies().isPresent();
    }

    /** The rows that the statement may change. Those of a {@code MERGE} are checked once their action is known. */
    FromItem changeable(FromItem rows, Binding binding) {
        access.watchingTarget(rows);
        List<PolicyBinder.Demand> demands = Stream.concat(
                        Stream.ofNullable(targetCommand),
                        targetIsRead ? Stream.of(Policy.Command.SELECT) : Stream.empty())
                .map(PolicyBinder.Demand::using)
                .toList();
        return targetPolicies()
                .map(policies -> rows.over(BarrierNode.hiding(
                        conditions.filter(rows, target(), policies, demands, Authority.OWN, binding))))
                .orElse(rows);
    }

    /** The stages at which a write must check its rows; none if row security does not limit it. */
    public List<WriteExec.Stage> stagesOf(WriteExec.Kind kind, boolean updatesOnConflict) {
        if (targetPolicies().isEmpty()) {
            return List.of();
        }
        return switch (kind) {
            case INSERT ->
                updatesOnConflict
                        ? List.of(WriteExec.Stage.INSERTED, WriteExec.Stage.TO_UPDATE, WriteExec.Stage.UPDATED)
                        : List.of(WriteExec.Stage.INSERTED);
            case UPDATE -> List.of(WriteExec.Stage.UPDATED);
            case DELETE -> List.of();
            case MERGE -> List.of(WriteExec.Stage.values());
        };
    }

    /**
     * A query that gives those of a write's rows which break the policies.
     *
     * @param readsNewRows whether a statement that reads its table may see the rows that it inserts
     */
    public StatementPlan violations(WriteExec.Stage stage, boolean readsNewRows, Binding binding) {
        List<PolicyBinder.Demand> demands = new ArrayList<>();
        demands.add(
                switch (stage) {
                    case INSERTED -> new PolicyBinder.Demand(Policy.Command.INSERT, true);
                    case UPDATED -> new PolicyBinder.Demand(Policy.Command.UPDATE, true);
                    case TO_UPDATE -> PolicyBinder.Demand.using(Policy.Command.UPDATE);
                    case TO_DELETE -> PolicyBinder.Demand.using(Policy.Command.DELETE);
                });
        if (access.readsTarget() && (readsNewRows || stage != WriteExec.Stage.INSERTED)) {
            demands.add(PolicyBinder.Demand.using(Policy.Command.SELECT));
        }
        return conditions.violations(target(), targetPolicies().orElseThrow(), demands, binding);
    }

    public PolicyBinder conditions() {
        return conditions;
    }

    private StoredTable target() {
        return (StoredTable) access.target().relation();
    }

    private Optional<List<Policy>> targetPolicies() {
        return access.policies(target().id(), Authority.OWN);
    }
}
