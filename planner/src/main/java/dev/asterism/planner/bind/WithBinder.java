package dev.asterism.planner.bind;

import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.RecursionNode;
import dev.asterism.planner.logical.WorkTableNode;
import dev.asterism.planner.syntax.Operators;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.planner.syntax.WithChange;
import dev.asterism.planner.syntax.WithItem;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;

/** Binds the queries of one {@code WITH}. */
final class WithBinder {
    private final Binding binding;
    private final SqlWith with;
    private final Map<String, Integer> tableUses;

    WithBinder(Binding binding, SqlWith with) {
        this.binding = binding;
        this.with = with;
        this.tableUses = Trees.tableUses(with);
    }

    /** What the body sees. */
    Environment bind(Environment outside) {
        Environment environment = outside;
        Set<String> names = new HashSet<>();
        for (SqlNode node : with.withList) {
            SqlWithItem item = (SqlWithItem) node;
            if (!names.add(Catalog.fold(name(item)))) {
                throw Problems.at(SqlState.DUPLICATE_ALIAS, "WITH names \"" + name(item) + "\" twice", item);
            }
            environment = environment.with(define(item, environment));
        }
        return environment;
    }

    private Environment.WithQuery define(SqlWithItem item, Environment environment) {
        if (item.query instanceof WithChange change) {
            BoundQuery returned = binding.stages().change(change, environment);
            return returned.columns().isEmpty()
                    ? new Environment.WithQuery(name(item), use -> {
                        throw Problems.unsupported("reading a change of WITH that has no RETURNING", use);
                    })
                    : withQuery(item, renamed(returned, item));
        }
        int volatileCalls = binding.volatileCalls();
        int ownUses = uses(item, Trees.tableUses(item.query));
        boolean reused = uses(item, tableUses) - ownUses > 1;
        BoundQuery query = item.recursive.booleanValue() && ownUses > 0
                ? recursive(item, environment)
                : renamed(binding.query(item.query, environment), item);
        if (item instanceof WithItem written && written.materialized) {
            query = new BoundQuery(binding.plans().barrier(query.rows()), query.columns());
        }
        boolean isVolatile = binding.volatileCalls() != volatileCalls;
        if (!reused && !isVolatile) {
            return withQuery(item, query);
        }
        boolean selfContained =
                !binding.insideRecursion() && (environment.outer() == null || !Plans.readsOuterRow(query.rows()));
        if (isVolatile && reused && !selfContained) {
            throw Problems.unsupported("reusing a volatile query of WITH that depends on an enclosing query", item);
        }
        boolean shared = selfContained
                && (isVolatile || binding.plans().isWorthSharing(query.rows().plan()));
        return withQuery(item, shared ? new BoundQuery(binding.plans().share(query.rows()), query.columns()) : query);
    }

    /** The first use takes the query's own nodes, and each later one a copy with columns of its own. */
    private Environment.WithQuery withQuery(SqlWithItem item, BoundQuery query) {
        AtomicBoolean used = new AtomicBoolean();
        return new Environment.WithQuery(
                name(item),
                use -> used.getAndSet(true)
                        ? new BoundQuery(binding.plans().ids.copy(query.rows()), query.columns())
                        : query);
    }

    private BoundQuery recursive(SqlWithItem item, Environment environment) {
        if (item.query instanceof SqlOrderBy || item.query instanceof SqlWith) {
            throw Problems.unsupported("ORDER BY, LIMIT or WITH directly in a recursive query", item);
        }
        if (item.query.getKind() != SqlKind.UNION) {
            throw invalid(item, "must have the form: seed UNION [ALL] step", item);
        }
        SqlCall union = (SqlCall) item.query;
        if (Operators.matchesByName(union.getOperator())) {
            throw Problems.unsupported("UNION BY NAME in a recursive query", item);
        }
        Environment beforeSeed = environment.with(new Environment.WithQuery(name(item), use -> {
            throw invalid(item, "cannot use itself in its seed", use);
        }));
        BoundQuery seed = binding.query(union.operand(0), beforeSeed);
        List<BoundQuery.Column> columns = renamed(seed, item).columns().stream()
                .map(column -> BoundQuery.Column.named(column.name(), true))
                .toList();
        if (uses(item, Trees.tableUses(union.operand(1))) > 1) {
            throw invalid(item, "cannot use itself more than once", item);
        }

        // The step's types depend on the work table's, which must hold the step's values: widen until they agree.
        int id = binding.newTableId();
        Function<String, AsterismException> misuse = place -> invalid(item, "cannot use itself " + place, item);
        List<DataType> types = seed.types();
        while (true) {
            BoundQuery work = new BoundQuery(
                    Projection.of(new WorkTableNode(
                            binding.plans().cluster(), id, binding.plans().ids.create(types))),
                    columns);
            BoundQuery step =
                    binding.recursiveStep(union.operand(1), environment.with(withQuery(item, work)), id, misuse);
            List<DataType> wider = widen(types, QueryBinder.commonTypes(List.of(work, step), "UNION", union));
            if (wider.equals(types)) {
                if (!Plans.readsWorkTable(step.rows().plan(), id)) {
                    throw misuse.apply("where its step does not read it");
                }
                boolean distinct = !((SqlSetOperator) union.getOperator()).isAll();
                PlanNode recursion = new RecursionNode(
                        id,
                        Coercions.convert(seed, types).rows(),
                        Coercions.convert(step, types).rows(),
                        distinct,
                        binding.plans().ids.create(types));
                return new BoundQuery(Projection.of(recursion), columns);
            }
            types = wider;
        }
    }

    /** Goes at once to the widest size of a kind, so that few rounds are needed. */
    private static List<DataType> widen(List<DataType> types, List<DataType> needed) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> needed.get(i).equals(types.get(i)) ? types.get(i) : Coercions.typeBeside(needed.get(i)))
                .toList();
    }

    private static BoundQuery renamed(BoundQuery query, SqlWithItem item) {
        return query.renamed(item.columnList == null ? List.of() : SqlIdentifier.simpleNames(item.columnList), item);
    }

    private static int uses(SqlWithItem item, Map<String, Integer> tableUses) {
        return tableUses.getOrDefault(Catalog.fold(name(item)), 0);
    }

    private static String name(SqlWithItem item) {
        return item.name.getSimple();
    }

    private static AsterismException invalid(SqlWithItem item, String problem, SqlNode where) {
        return Problems.at(SqlState.INVALID_RECURSION, "the recursive query \"" + name(item) + "\" " + problem, where);
    }
}
