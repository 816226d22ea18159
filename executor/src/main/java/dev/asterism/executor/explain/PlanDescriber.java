package dev.asterism.executor.explain;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.plan.AggregateExec;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.executor.plan.ExpandExec;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.FileRead;
import dev.asterism.executor.plan.FilterExec;
import dev.asterism.executor.plan.HashJoinExec;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.LimitExec;
import dev.asterism.executor.plan.LookupJoinExec;
import dev.asterism.executor.plan.LookupMergeExec;
import dev.asterism.executor.plan.ParameterizedLookupExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.executor.plan.RecursiveExec;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.SetCall;
import dev.asterism.executor.plan.SharedExec;
import dev.asterism.executor.plan.SortExec;
import dev.asterism.executor.plan.StagesExec;
import dev.asterism.executor.plan.StarJoinExec;
import dev.asterism.executor.plan.TopNExec;
import dev.asterism.executor.plan.UnionAllExec;
import dev.asterism.executor.plan.ValuesExec;
import dev.asterism.executor.plan.WindowExec;
import dev.asterism.executor.plan.WorkTableExec;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.executor.profile.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes a plan as {@link Step}s. Channels are shown by the columns or the aggregates that they hold, and computed
 * ones as {@code $1}, {@code $2} and so on.
 */
final class PlanDescriber implements PhysicalPlan.Visitor<PlanDescriber.Described> {
    private static final int LONGEST_NAME = 80;

    /** A subtree, and a name for each of its channels. */
    record Described(Step step, List<String> names) {
        ExpressionPrinter printer() {
            return new ExpressionPrinter(names);
        }
    }

    private final Map<String, Integer> scansOfTable = new HashMap<>();
    private final Map<String, Integer> scansOfColumn = new HashMap<>();
    private final Map<Integer, List<String>> sharedNames = new HashMap<>();
    private final Map<Integer, List<String>> workTableNames = new HashMap<>();
    private final PhysicalPlan root;
    private final @Nullable Profile profile;
    private int computedColumns;

    private PlanDescriber(PhysicalPlan root, @Nullable Profile profile) {
        this.profile = profile;
        this.root = root;
        countColumns(root, new HashSet<>());
    }

    static Step describe(PhysicalPlan plan, @Nullable Profile profile) {
        return plan.accept(new PlanDescriber(plan, profile)).step();
    }

    private void countColumns(PhysicalPlan plan, Set<Integer> sharedSeen) {
        if (plan instanceof ScanExec scan) {
            scan.columns().forEach(column -> scansOfColumn.merge(column.name(), 1, Integer::sum));
        } else if (plan instanceof ParameterizedLookupExec lookup) {
            countColumns(lookup.table(), sharedSeen);
        } else if (!(plan instanceof SharedExec shared) || sharedSeen.add(shared.id())) {
            plan.inputs().forEach(input -> countColumns(input, sharedSeen));
        }
    }

    /** The second scan of a table is {@code t#2}. A name that several scans have is qualified above them. */
    @Override
    public Described visit(ScanExec scan) {
        scansOfTable.merge(scan.tableName(), 1, Integer::sum);
        String label = label(scan);
        List<String> own =
                scan.columns().stream().map(ScanExec.ScanColumn::name).toList();
        List<String> names = own.stream()
                .map(name -> scansOfColumn.getOrDefault(name, 1) == 1 ? name : label + "." + name)
                .toList();
        Details details =
                new Details().word("table", label).bareList("columns", own).condition("filter", scan.filter(), own);
        return node(scan, details, names);
    }

    @Override
    public Described visit(ExternalScanExec scan) {
        Details details = new Details().word("table", scan.source());
        AttachedRead read = scan.attached();
        if (read == null) {
            FileRead files = scan.files();
            return node(
                    scan,
                    files == null
                            ? details
                            : details.add("columns", files.columns(), "columns=" + files.columns())
                                    .condition("pushed", files.filter(), numbered(scan)),
                    numbered(scan));
        }
        List<String> own = columnsOf(read);
        List<String> names =
                own.stream().map(name -> read.table().table() + "." + name).toList();
        return node(scan, details.bareList("columns", own).condition("pushed", read.filter(), own), names);
    }

    @Override
    public Described visit(ValuesExec values) {
        return node(values, new Details().value("rows", values.rows().size()), numbered(values));
    }

    @Override
    public Described visit(FilterExec filter) {
        Described input = filter.input().accept(this);
        return node(
                filter, new Details().word("filter", input.printer().print(filter.condition())), input.names(), input);
    }

    @Override
    public Described visit(ProjectExec project) {
        Described input = project.input().accept(this);
        List<String> items = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Expression expression : project.expressions()) {
            String text = input.printer().print(expression);
            boolean named = !(expression instanceof Expression.Column) && !project.equals(root);
            String name = named ? "$" + ++computedColumns : text;
            items.add(named ? text + " AS " + name : text);
            names.add(name);
        }
        return node(project, new Details().bareList("columns", items), names, input);
    }

    @Override
    public Described visit(AggregateExec aggregate) {
        Described input = aggregate.input().accept(this);
        Aggregation aggregation = aggregate.aggregation();
        Details details = new Details().aggregation(aggregation, input.printer());
        return node(aggregate, details, names(aggregation, input.printer()), input);
    }

    @Override
    public Described visit(SortExec sort) {
        Described input = sort.input().accept(this);
        return node(sort, new Details().list("order", input.printer().order(sort.keys())), input.names(), input);
    }

    @Override
    public Described visit(TopNExec top) {
        Described input = top.input().accept(this);
        Details details =
                new Details().list("order", input.printer().order(top.keys())).rows(top.rows(), input.printer());
        return node(top, details, input.names(), input);
    }

    @Override
    public Described visit(LimitExec limit) {
        Described input = limit.input().accept(this);
        return node(limit, new Details().rows(limit.rows(), input.printer()), input.names(), input);
    }

    @Override
    public Described visit(ExpandExec expand) {
        Described input = expand.input().accept(this);
        List<String> calls = new ArrayList<>();
        List<String> names = new ArrayList<>(input.names());
        for (SetCall call : expand.calls()) {
            calls.add(input.printer().print(call.asCall()));
            List<String> columns = FunctionCatalog.columnNames(call.function());
            names.addAll(columns.isEmpty() ? List.of(call.function()) : columns);
        }
        if (expand.numbered()) {
            calls.add("ORDINALITY");
            names.add("ordinality");
        }
        if (expand.keepsEmpty()) {
            calls.add("LEFT");
        }
        return node(expand, new Details().bareList("calls", calls), names, input);
    }

    @Override
    public Described visit(WindowExec window) {
        Described input = window.input().accept(this);
        ExpressionPrinter printer = input.printer();
        Details details = new Details()
                .list(
                        "partition",
                        window.partitionChannels().stream()
                                .map(input.names()::get)
                                .toList())
                .list("order", printer.order(window.order()))
                .list("calls", window.calls().stream().map(printer::print).toList());
        if (window.places() != null) {
            details.value("places", printer.print(window.places()));
        }
        List<String> calls =
                window.calls().stream().map(call -> printer.print(call.call())).toList();
        return node(window, details, concat(input.names(), calls), input);
    }

    @Override
    public Described visit(UnionAllExec union) {
        Described[] inputs =
                union.inputs().stream().map(input -> input.accept(this)).toArray(Described[]::new);
        return node(union, new Details(), inputs[0].names(), inputs);
    }

    @Override
    public Described visit(HashJoinExec join) {
        Described probe = join.probe().accept(this);
        Described build = join.build().accept(this);
        List<String> both = concat(probe.names(), build.names());
        List<String> names = switch (join.kind()) {
            case INNER, LEFT, RIGHT, FULL -> both;
            case SEMI, ANTI -> probe.names();
            case RIGHT_SEMI, RIGHT_ANTI -> build.names();
            case MARK, EXISTS -> concat(probe.names(), List.of("mark"));
        };
        Details details = new Details()
                .join(join.kind(), join.keys(), probe.names(), build.names())
                .condition("residual", join.residual(), both);
        return node(join, details, names, probe, build);
    }

    @Override
    public Described visit(StarJoinExec star) {
        Described fact = star.fact().accept(this);
        List<Described> inputs = new ArrayList<>(List.of(fact));
        List<String> joined = new ArrayList<>(fact.names());
        for (StarJoinExec.Arm arm : star.arms()) {
            Described plan = arm.plan().accept(this);
            Details details =
                    new Details().word("name", arm.name()).join(arm.kind(), arm.keys(), fact.names(), plan.names());
            Findings findings = profile == null ? Findings.NONE : Findings.ofArm(profile.auditOf(arm));
            inputs.add(step("Arm", details, findings, plan.names(), plan));
            if (arm.suppliesColumns()) {
                joined.addAll(plan.names());
            }
        }
        Details details = new Details().condition("filter", star.filter(), joined);
        List<String> names = joined;
        Aggregation aggregation = star.aggregation();
        if (aggregation != null) {
            ExpressionPrinter printer = new ExpressionPrinter(joined);
            details.aggregation(aggregation, printer);
            names = names(aggregation, printer);
        }
        return node(star, details, names, inputs.toArray(Described[]::new));
    }

    @Override
    public Described visit(ParameterizedLookupExec lookup) {
        Described table = lookup.table().accept(this);
        ExpressionPrinter printer = table.printer();
        Details details = new Details()
                .word(
                        "table",
                        lookup.table() instanceof ScanExec scan
                                ? label(scan)
                                : ((ExternalScanExec) lookup.table()).source())
                .bareList("columns", printer.each(lookup.projections()));
        if (lookup.index() != null) {
            details.value("index", lookup.index().name());
        }
        details.list("keys", lookupKeys(lookup, table));
        if (lookup.table() instanceof ExternalScanExec scan && scan.attached() != null) {
            details.condition("pushed", scan.attached().filter(), columnsOf(scan.attached()));
        }
        details.condition("filter", lookup.filter(), table.names());
        return node(
                lookup,
                details,
                lookup.projections().stream().map(printer::name).toList());
    }

    @Override
    public Described visit(LookupJoinExec join) {
        LookupMergeExec merge = join.merge();
        Described input = join.input().accept(this);
        Described lookup = visit(merge.lookup());
        List<String> both = concat(input.names(), lookup.names());
        List<String> joined = merge.kind() == JoinKind.EXISTS ? concat(input.names(), List.of("mark")) : both;
        List<String> names = merge.channels().stream().map(joined::get).toList();
        Details merging = new Details().bareList("columns", names).condition("residual", merge.residual(), both);
        Details details = new Details().join(merge.kind(), join.keys(), input.names(), lookup.names());
        return node(join, details, names, input, node(merge, merging, names, lookup));
    }

    @Override
    public Described visit(LookupMergeExec merge) {
        throw new IllegalArgumentException("a merge is described with its lookup join");
    }

    @Override
    public Described visit(SharedExec shared) {
        Details details = new Details().id(shared.id());
        List<String> names = sharedNames.get(shared.id());
        if (names != null) {
            return node(shared, details.add("repeated", true, "(as above)"), names);
        }
        Described input = shared.input().accept(this);
        sharedNames.put(shared.id(), input.names());
        return node(shared, details, input.names(), input);
    }

    @Override
    public Described visit(StagesExec stages) {
        Described[] inputs =
                stages.inputs().stream().map(input -> input.accept(this)).toArray(Described[]::new);
        return node(stages, new Details(), inputs[inputs.length - 1].names(), inputs);
    }

    @Override
    public Described visit(RecursiveExec recursive) {
        Described seed = recursive.seed().accept(this);
        workTableNames.put(recursive.id(), seed.names());
        Details details = new Details().id(recursive.id());
        if (recursive.distinct()) {
            details.add("distinct", true, "distinct");
        }
        return node(recursive, details, seed.names(), seed, recursive.step().accept(this));
    }

    @Override
    public Described visit(WorkTableExec table) {
        return node(table, new Details().id(table.id()), workTableNames.getOrDefault(table.id(), numbered(table)));
    }

    @Override
    public Described visit(WriteExec write) {
        return node(
                write,
                new Details().word("table", write.tableName()),
                List.of("count"),
                write.input().accept(this));
    }

    /** The name of the scan of this table that was printed last. */
    private String label(ScanExec scan) {
        int occurrence = scansOfTable.getOrDefault(scan.tableName(), 1);
        return scan.tableName() + (occurrence == 1 ? "" : "#" + occurrence);
    }

    private static List<String> columnsOf(AttachedRead read) {
        return read.columns().stream().map(AttachedRead.Column::name).toList();
    }

    /** The key columns, with their values if those are constants. */
    private static List<String> lookupKeys(ParameterizedLookupExec lookup, Described table) {
        List<String> columns =
                lookup.keyChannels().stream().map(table.names()::get).toList();
        ParameterizedLookupExec.ConstantKeys constants = lookup.constants();
        if (constants == null) {
            return columns;
        }
        ExpressionPrinter printer = table.printer();
        List<List<Expression>> prefixes = constants.prefixes();
        int length = prefixes.get(0).size();
        List<String> parts = new ArrayList<>();
        if (prefixes.size() > 1) {
            parts.add(String.join(", ", columns.subList(0, length)) + " IN (" + prefixes.size() + " keys)");
        } else {
            IntStream.range(0, length)
                    .forEach(key -> parts.add(columns.get(key) + " = "
                            + printer.print(prefixes.get(0).get(key))));
        }
        if (columns.size() > length) {
            parts.add(columns.get(length)
                    + (constants.low() == null ? "" : " FROM " + printer.print(constants.low()))
                    + (constants.high() == null ? "" : " TO " + printer.print(constants.high())));
        }
        return parts;
    }

    private static List<String> names(Aggregation aggregation, ExpressionPrinter printer) {
        List<String> names = new ArrayList<>();
        aggregation.keys().forEach(key -> names.add(printer.name(key)));
        aggregation.calls().forEach(call -> names.add(printer.print(call)));
        if (!aggregation.groupingSets().isEmpty()) {
            names.add("grouping_set");
        }
        return names;
    }

    private static List<String> numbered(PhysicalPlan plan) {
        return IntStream.rangeClosed(1, plan.types().size())
                .mapToObj(i -> "column" + i)
                .toList();
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private Described node(PhysicalPlan plan, Details details, List<String> names, Described... inputs) {
        Findings findings = profile == null ? Findings.NONE : Findings.ofNode(plan, profile);
        return step(plan.getClass().getSimpleName(), details, findings, names, inputs);
    }

    private static Described step(
            String node, Details details, Findings findings, List<String> names, Described... inputs) {
        List<Step> steps = Stream.of(inputs).map(Described::step).toList();
        return new Described(
                new Step(node, details.facts(), findings.figures(), findings.warnings(), steps),
                names.stream().map(PlanDescriber::shorten).toList());
    }

    private static String shorten(String name) {
        return name.codePointCount(0, name.length()) <= LONGEST_NAME
                ? name
                : name.substring(0, name.offsetByCodePoints(0, LONGEST_NAME)) + "...";
    }
}
