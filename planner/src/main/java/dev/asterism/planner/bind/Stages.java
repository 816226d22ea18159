package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.StagesExec;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.AttachedScanNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.RecursionNode;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.StageScanNode;
import dev.asterism.planner.logical.StatementPlan;
import dev.asterism.planner.logical.UnionNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.syntax.ClaimedTable;
import dev.asterism.planner.syntax.ClaimingQuery;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.planner.syntax.WithChange;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a statement that run to their end before the rest does: each change inside {@code WITH}, and each query with
 * {@code FOR UPDATE}. The rest reads their rows through a {@link StageScanNode}.
 */
public final class Stages {
    private final Binding binding;
    private final List<Projection> inputs = new ArrayList<>();
    private final List<Stage> stages = new ArrayList<>();
    private @Nullable Host host;

    /** What the change that is being bound sees; null outside one. */
    private @Nullable Environment ofChange;

    private @Nullable Projection deferred;

    /** The claims of the query with {@code FOR UPDATE} that is being bound. */
    private List<Claimed> claimed = new ArrayList<>();

    /** A write as the planner knows it. */
    public interface Write {
        /** The names of the columns of its {@code RETURNING}. */
        List<String> names();

        List<DataType> types();
    }

    /** One stage. Its input goes through the write, if it has one. */
    public record Stage(@Nullable Write write, List<StagesExec.Claim> claims) {}

    /** The planning of a statement that is about to run. A view or another stored text has none. */
    public interface Host {
        /** Plans a write in this binding, and hands its rows to {@link #defer}. */
        Write plan(Statement change);

        /** Runs a query now, and gives its boxed values. */
        List<List<@Nullable Object>> run(StatementPlan query);
    }

    private record Claimed(long tableId, Column rowId, boolean exclusive) {}

    Stages(Binding binding) {
        this.binding = binding;
    }

    public void hostIn(Host planning) {
        host = planning;
    }

    public List<Stage> all() {
        return stages;
    }

    List<Projection> inputs() {
        return inputs;
    }

    public boolean isBindingChange() {
        return ofChange != null;
    }

    /** Takes the rows of the change that is being bound, to be optimized with the rest of the statement. */
    public void defer(Projection rows) {
        deferred = rows;
    }

    /** The queries of {@code WITH} that a write sees from outside itself. */
    Environment surroundings() {
        return ofChange == null ? Environment.EMPTY : ofChange;
    }

    /** The rows of a change's {@code RETURNING}; no columns if it has none. */
    BoundQuery change(WithChange change, Environment environment) {
        if (host == null || ofChange != null || !binding.isAtTopLevel()) {
            throw Problems.unsupported("a change inside a WITH that is not at the start of a statement", change);
        }
        ofChange = environment;
        Host planning = host;
        Write write = binding.namespace().security().inOtherWrite(() -> planning.plan(change.statement));
        ofChange = null;
        inputs.add(Objects.requireNonNull(deferred));
        stages.add(new Stage(write, List.of()));
        return new BoundQuery(
                scanOfLast(write.types()),
                write.names().stream()
                        .map(name -> BoundQuery.Column.named(name, true))
                        .toList());
    }

    /** Binds a query whose {@code FROM} has {@link ClaimedTable}s. */
    BoundQuery claiming(ClaimingQuery written, Supplier<BoundQuery> binder) {
        List<Claimed> outside = claimed;
        List<Claimed> own = new ArrayList<>();
        claimed = own;
        BoundQuery query;
        try {
            query = binder.get();
        } finally {
            claimed = outside;
        }
        if (host == null || binding.insideRecursion() || Plans.readsOuterRow(query.rows())) {
            throw Problems.unsupported("FOR UPDATE in a view, a recursive query or a correlated subquery", written);
        }
        List<Expression> fields = new ArrayList<>(query.rows().fields());
        List<StagesExec.Claim> claims = new ArrayList<>();
        for (Claimed claim : own) {
            if (!query.rows().plan().outputIds().get(claim.rowId().channel())
                    || hasWindow(query.rows().plan())) {
                throw Problems.unsupported("FOR UPDATE with grouping, DISTINCT or a window", written);
            }
            claims.add(new StagesExec.Claim(claim.tableId(), fields.size(), claim.exclusive()));
            fields.add(claim.rowId());
        }
        inputs.add(new Projection(query.rows().plan(), fields));
        stages.add(new Stage(null, claims));
        return new BoundQuery(
                scanOfLast(Expressions.types(fields)).first(query.columns().size()), query.columns());
    }

    private static boolean hasWindow(PlanNode plan) {
        return plan instanceof WindowNode
                || (!plan.inputs().isEmpty() && !(plan instanceof JoinNode) && hasWindow(plan.input()));
    }

    /** Has a table, or the tables of a view or a subquery, give the ids of their rows. A query of {@code WITH} is left alone. */
    FromItem claim(ClaimedTable written, FromItem table, Environment environment) {
        SqlNode item = written;
        while (item instanceof ClaimedTable inner) {
            item = inner.table();
        }
        if (Trees.withoutAlias(item) instanceof SqlIdentifier name
                && name.isSimple()
                && environment.find(name.getSimple()).isPresent()) {
            if (written.named) {
                throw Problems.unsupported("FOR UPDATE of a query of WITH", written);
            }
            return table;
        }
        return table.over(withRowIds(table.plan(), written, true));
    }

    /** The right side of a join may be a subquery of an expression, which need have no rows of a table. */
    private PlanNode withRowIds(PlanNode plan, ClaimedTable written, boolean required) {
        if (plan instanceof ScanNode scan) {
            List<Column> known = scan.leading(List.of(ScanExec.ScanColumn.ROW_ID));
            Column rowId = known.isEmpty() ? binding.plans().ids.create(DataType.BIGINT) : known.get(0);
            claimed.add(new Claimed(scan.table.id(), rowId, written.exclusive));
            return known.isEmpty()
                    ? binding.namespace()
                            .security()
                            .claimable(PseudoColumns.add(scan, ScanExec.ScanColumn.ROW_ID, rowId), binding)
                    : scan;
        }
        if (plan instanceof JoinNode join) {
            boolean pairs = join.kind == JoinKind.INNER || join.kind.padsProbeRows();
            return join.with(
                    withRowIds(join.left(), written, required),
                    pairs ? withRowIds(join.right(), written, false) : join.right(),
                    join.conditions);
        }
        boolean losesRows = plan instanceof AggregateNode
                || plan instanceof UnionNode
                || plan instanceof RecursionNode
                || plan instanceof AttachedScanNode;
        if (losesRows && required) {
            throw Problems.unsupported("FOR UPDATE of grouped, combined or attached rows", written);
        }
        return losesRows || plan.inputs().isEmpty()
                ? plan
                : plan.withInput(withRowIds(plan.input(), written, required));
    }

    /** Runs a query while the statement is being planned. */
    List<List<@Nullable Object>> runNow(Projection query, String feature, SqlNode where) {
        PlanBuilder plans = binding.plans();
        if (host == null || !stages.isEmpty() || binding.insideRecursion() || Plans.readsOuterRow(query)) {
            throw Problems.unsupported(feature + " in a view, a correlated subquery or beside a change in WITH", where);
        }
        StatementPlan plan = plans.statement(plans.ids.copy(query));
        return host.run(new StatementPlan(plan.rows(), plan.shared().copy(), plan.ids()));
    }

    private Projection scanOfLast(List<DataType> types) {
        List<Definition<Integer>> columns = IntStream.range(0, types.size())
                .mapToObj(place -> new Definition<>(binding.plans().ids.create(types.get(place)), place))
                .toList();
        return Projection.of(new StageScanNode(binding.plans().cluster(), stages.size() - 1, types, columns));
    }
}
