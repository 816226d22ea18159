package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.StatementPlan;
import dev.asterism.planner.logical.SystemScanNode;
import dev.asterism.planner.parser.StatementParser;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.schema.AttachedTable;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.schema.NamedRelation;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.schema.StoredTable;
import dev.asterism.planner.schema.SystemTable;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.syntax.SourceText;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Policy;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Binds the conditions of row policies. Their names mean what they did when they were written, whoever runs them. */
public final class PolicyBinder {
    private final RowSecurity security;
    private final SearchPath path;
    /** The tables whose policies' subqueries are being bound. */
    private final Set<Long> open = new HashSet<>();

    /** That a row pass the policies for one command, as a new row or as one that is there. */
    record Demand(Policy.Command command, boolean ofNewRow) {
        static Demand using(Policy.Command command) {
            return new Demand(command, false);
        }

        List<Policy.Condition> conditions(List<Policy> policies, boolean permissive) {
            return policies.stream()
                    .filter(policy -> policy.covers(command) && policy.permissive() == permissive)
                    .flatMap(policy ->
                            Stream.ofNullable(ofNewRow && policy.check() != null ? policy.check() : policy.using()))
                    .toList();
        }
    }

    PolicyBinder(RowSecurity security, SearchPath path) {
        this.security = security;
        this.path = path;
    }

    /** The rows, which start with all the table's columns, that meet the demands. */
    PlanNode filter(
            FromItem rows, StoredTable table, List<Policy> policies, List<Demand> demands, long view, Binding binding) {
        return filter(rows, table, () -> condition(rows, table, policies, demands, view, binding), binding);
    }

    private static PlanNode filter(FromItem rows, StoredTable table, Supplier<Expression> condition, Binding binding) {
        Concealer concealer = new Concealer(binding.plans());
        PlanNode passed = binding.plans().filter(rows.plan(), condition.get());
        if (binding.namespace().access().owns(table.securable())) {
            return passed;
        }
        String source =
                "a row policy of table \"%s\"".formatted(table.fullName().name());
        return concealer.conceal(Projection.of(passed), source).plan();
    }

    StatementPlan violations(StoredTable table, List<Policy> policies, List<Demand> demands, Binding binding) {
        // A row is checked before its constraints are, so any of its values may be NULL.
        List<ColumnDefinition> columns = table.definitions().stream()
                .map(column -> column.withNullable(true))
                .toList();
        String[] name = WriteExec.ROWS.split("\\.", 2);
        SystemTable source = new SystemTable(name[0], name[1], columns);
        PlanBuilder plans = binding.plans();
        FromItem rows =
                plans.scan(columns, Integer::valueOf, read -> new SystemScanNode(plans.cluster(), source, read));
        Supplier<Expression> fails = () ->
                new Expression.Not(Terms.isTrue(condition(rows, table, policies, demands, Authority.OWN, binding)));
        PlanNode broken = filter(rows, table, fails, binding);
        return binding.plan(plans.project(broken, List.of(Terms.TRUE)));
    }

    private Expression condition(
            FromItem rows, StoredTable table, List<Policy> policies, List<Demand> demands, long view, Binding binding) {
        Function<Policy.Condition, Expression> bind = condition -> bind(rows, table, condition, view, binding);
        Set<List<Policy.Condition>> alternatives = new LinkedHashSet<>();
        for (Demand demand : demands) {
            List<Policy.Condition> permissive = demand.conditions(policies, true);
            alternatives.add(permissive);
            if (!permissive.isEmpty()) {
                demand.conditions(policies, false).forEach(restrictive -> alternatives.add(List.of(restrictive)));
            }
        }
        return Terms.and(alternatives.stream()
                .map(anyOf -> Terms.or(anyOf.stream().map(bind).toList()))
                .toList());
    }

    private Expression bind(FromItem rows, StoredTable table, Policy.Condition condition, long view, Binding binding) {
        SqlNode tree = StatementParser.expression(condition.sql());
        boolean hasSubquery = Trees.contains(tree, Trees::isQuery);
        if (hasSubquery && !open.add(table.id())) {
            throw new AsterismException(
                    SqlState.INVALID_OBJECT_DEFINITION,
                    "a policy of table \"%s\" reads that table again, without end"
                            .formatted(table.fullName().name()));
        }
        // These fields have no source, since a policy needs no privilege on its own table.
        List<Field> fields = IntStream.range(0, table.definitions().size())
                .mapToObj(index -> new Field("", index, null))
                .toList();
        FromItem named = asWritten(rows, fields, table, condition.sources().get(0));
        try {
            return security.inPolicy(
                    condition,
                    view,
                    () -> binding.namespace().apart(condition.uses(), () -> bind(named, tree, binding)));
        } finally {
            if (hasSubquery) {
                open.remove(table.id());
            }
        }
    }

    private static Expression bind(FromItem rows, SqlNode condition, Binding binding) {
        return new ExpressionBinder(binding, new Scope(binding, rows, Environment.EMPTY), "a policy")
                .condition(condition);
    }

    /** A query that finds the rows which break one condition. */
    public StatementPlan violations(StoredTable table, Policy.Condition condition, Binding binding) {
        Policy policy = new Policy("", Policy.Command.ALL, true, List.of(), condition, null);
        return violations(table, List.of(policy), List.of(Demand.using(Policy.Command.SELECT)), binding);
    }

    /** Texts of a condition that use today's names, the plainest first. Each may mean something else, or nothing. */
    public List<String> textsForToday(StoredTable table, Policy.Condition condition, Binding binding) {
        Namespace namespace = binding.namespace();
        FromItem rows =
                Namespace.item(Namespace.scan(table, binding), table.fullName(), table.definitions(), List.of());
        FromItem named =
                asWritten(rows, rows.fields(), table, condition.sources().get(0));
        namespace.recordMentions();
        security.inPolicy(
                condition,
                Authority.OWN,
                () -> namespace.calling(
                        condition.uses(), () -> bind(named, StatementParser.expression(condition.sql()), binding)));
        PolicyText text = new PolicyText(condition, namespace.mentions(), this::find);
        return List.of(text.withNewNames(List.of()), text.withNewNames(named.fields()));
    }

    /** Checks the text of a policy, and gives what is stored of it. */
    public Policy.Condition define(StoredTable table, String sql, ZoneId zone, Binding binding) {
        AccessRecorder access = binding.namespace().access();
        SqlNode tree = StatementParser.expression(sql);
        if (Trees.contains(tree, SqlDynamicParam.class::isInstance)) {
            throw AsterismException.unsupported("a parameter in a policy");
        }
        RelationName name = table.fullName();
        AccessRecorder.Use own = access.read(table, List.of(name.schema(), name.name()), Authority.OWN);
        FromItem rows = Namespace.item(Namespace.scan(table, binding), name, table.definitions(), List.of());
        binding.namespace().recordMentions();
        binding.plans().filter(rows.plan(), bind(access.watching(rows, own), tree, binding));
        List<Policy.Source> sources = new ArrayList<>();
        for (AccessRecorder.Use use : access.uses()) {
            if (!use.written().isEmpty()) {
                sources.add(source(use, table));
            }
        }
        Mentions mentions = binding.namespace().mentions();
        path.refuseTemporary(mentions.objectIds(), "a policy");
        SourceText text = new SourceText(sql);
        List<SourceText.Edit> edits = new ArrayList<>(binding.zonedLiterals().fixedIn(tree, text, zone));
        edits.addAll(mentions.objectEdits(text, path.catalog()));
        return new Policy.Condition(text.edited(0, sql.length(), edits), List.copyOf(sources), mentions.objectIds());
    }

    private static Policy.Source source(AccessRecorder.Use use, StoredTable own) {
        NamedRelation relation = use.relation();
        if (relation instanceof AttachedTable
                || (SearchPath.isTemporary(relation.fullName().schema())
                        && !SearchPath.isTemporary(own.fullName().schema()))) {
            throw AsterismException.unsupported("an attached or temporary table in a policy");
        }
        return new Policy.Source(
                relation.id(),
                use.written(),
                relation.definitions().stream()
                        .collect(Collectors.toUnmodifiableMap(ColumnDefinition::id, ColumnDefinition::name)),
                Set.copyOf(use.columns()));
    }

    static Policy.Source sourceNamed(Policy.Condition condition, SqlIdentifier name) {
        return condition.sources().stream()
                .skip(1)
                .filter(source -> source.written().equals(name.names))
                .findFirst()
                .orElseThrow();
    }

    NamedRelation find(Policy.Source source) {
        String written = source.written().get(source.written().size() - 1);
        QualifiedName name = path.catalog()
                .find(source.id())
                .map(found -> new QualifiedName(found.schema(), found.name()))
                .orElse(new QualifiedName("information_schema", written));
        return path.findOwn(name)
                .filter(found -> found.id() == source.id())
                .orElseThrow(() -> new AsterismException(
                        SqlState.UNDEFINED_TABLE,
                        "a policy reads \"%s\", which this transaction cannot see".formatted(written)));
    }

    /** Some fields of a relation, under the names that a policy knows. It does not see later columns. */
    static FromItem asWritten(FromItem rows, List<Field> fields, NamedRelation relation, Policy.Source source) {
        List<ColumnDefinition> columns = relation.definitions();
        List<Field> known = new ArrayList<>();
        for (Field field : fields) {
            String name = source.columns().get(columns.get(field.index()).id());
            if (name != null) {
                known.add(new Field(name, field.index(), field.source()));
            }
        }
        List<String> written = source.written();
        String schema = written.size() > 1
                ? written.get(written.size() - 2)
                : relation.fullName().schema();
        return rows.named(known, new Range(schema, written.get(written.size() - 1), known, List.of()));
    }
}
