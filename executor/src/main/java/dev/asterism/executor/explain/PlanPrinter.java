package dev.asterism.executor.explain;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.AggregateExec;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.FilterExec;
import dev.asterism.executor.plan.HashJoinExec;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.LimitExec;
import dev.asterism.executor.plan.LookupJoinExec;
import dev.asterism.executor.plan.LookupMergeExec;
import dev.asterism.executor.plan.ParameterizedLookupExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.executor.plan.RecursiveExec;
import dev.asterism.executor.plan.RowWindow;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.SeriesExec;
import dev.asterism.executor.plan.SharedExec;
import dev.asterism.executor.plan.SortExec;
import dev.asterism.executor.plan.StarJoinExec;
import dev.asterism.executor.plan.TopNExec;
import dev.asterism.executor.plan.ValuesExec;
import dev.asterism.executor.plan.WindowCall;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The text of {@code EXPLAIN}: a line for each node, with its inputs indented below it. Channels are shown by the
 * columns or the aggregates that they hold, and computed ones as {@code $1}, {@code $2} and so on.
 */
public final class PlanPrinter {
    private static final String INDENT = "  ";
    private static final int LONGEST_NAME = 80;

    /** The lines of a subtree, and a name for each of its channels. */
    private record Printed(List<String> lines, List<String> names) {
        ExpressionPrinter printer() {
            return new ExpressionPrinter(names);
        }
    }

    private final Map<String, Integer> scansOfTable = new HashMap<>();
    private final Map<Integer, List<String>> sharedNames = new HashMap<>();
    private final Map<Integer, List<String>> workTableNames = new HashMap<>();

    private final Map<String, Integer> scansOfColumn = new HashMap<>();
    private final PhysicalPlan root;
    private final @Nullable Profile profile;
    private int computedColumns;

    private PlanPrinter(PhysicalPlan root, @Nullable Profile profile) {
        this.profile = profile;
        this.root = root;
        countColumns(root, new HashSet<>());
    }

    public static List<String> lines(PhysicalPlan plan) {
        return lines(plan, null);
    }

    /** With a profile, each line ends in what was measured. */
    public static List<String> lines(PhysicalPlan plan, @Nullable Profile profile) {
        return new PlanPrinter(plan, profile)
                .print(plan).lines().stream()
                        .map(line -> line.replace("\n", "\\n").replace("\r", "\\r"))
                        .toList();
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

    private Printed print(PhysicalPlan plan) {
        if (plan instanceof ScanExec scan) {
            return scan(scan);
        } else if (plan instanceof ExternalScanExec scan) {
            return external(scan);
        } else if (plan instanceof ValuesExec values) {
            return node(plan, "rows=" + values.rows().size(), numbered(plan), List.of());
        } else if (plan instanceof WorkTableExec table) {
            return node(plan, "#" + table.id(), workTableNames.getOrDefault(table.id(), numbered(plan)), List.of());
        } else if (plan instanceof ProjectExec project) {
            return project(project);
        } else if (plan instanceof HashJoinExec join) {
            return join(join);
        } else if (plan instanceof ParameterizedLookupExec lookup) {
            return lookup(lookup);
        } else if (plan instanceof LookupJoinExec join) {
            return lookupJoin(join);
        } else if (plan instanceof StarJoinExec star) {
            return star(star);
        } else if (plan instanceof SharedExec shared) {
            return shared(shared);
        } else if (plan instanceof RecursiveExec recursive) {
            Printed seed = print(recursive.seed());
            workTableNames.put(recursive.id(), seed.names());
            String details = "#" + recursive.id() + (recursive.distinct() ? " distinct" : "");
            return node(plan, details, seed.names(), List.of(seed, print(recursive.step())));
        }
        List<Printed> inputs = plan.inputs().stream().map(this::print).toList();
        return inputs.isEmpty() ? node(plan, "", numbered(plan), inputs) : overInputs(plan, inputs);
    }

    private Printed overInputs(PhysicalPlan plan, List<Printed> inputs) {
        ExpressionPrinter printer = inputs.get(0).printer();
        List<String> names = inputs.get(0).names();
        String details = "";
        if (plan instanceof FilterExec filter) {
            details = printer.print(filter.condition());

        } else if (plan instanceof AggregateExec aggregate) {
            details = aggregation(aggregate.aggregation(), printer);
            names = names(aggregate.aggregation(), printer);
        } else if (plan instanceof SortExec sort) {
            details = field("order", printer.order(sort.keys()));
        } else if (plan instanceof TopNExec top) {
            details = field("order", printer.order(top.keys())) + rows(top.rows(), printer);
        } else if (plan instanceof LimitExec limit) {
            details = rows(limit.rows(), printer);
        } else if (plan instanceof SeriesExec series) {
            details = "[" + printer.list(List.of(series.start(), series.stop(), series.step())) + "]";
            names = concat(names, List.of("series"));
        } else if (plan instanceof WindowExec window) {
            details = window(window, inputs.get(0));
            names = concat(
                    names,
                    window.calls().stream()
                            .map(call -> printer.print(call.call()))
                            .toList());
        } else if (plan instanceof WriteExec write) {
            details = write.tableName();
            names = List.of("count");
        } else if (names.size() != plan.types().size()) {
            names = numbered(plan);
        }
        return node(plan, details, names, inputs);
    }

    /** The second scan of a table is {@code t#2}. A name that several scans have is qualified above them. */
    private Printed scan(ScanExec scan) {
        scansOfTable.merge(scan.tableName(), 1, Integer::sum);
        String label = label(scan);
        List<String> own =
                scan.columns().stream().map(ScanExec.ScanColumn::name).toList();
        List<String> names = own.stream()
                .map(name -> scansOfColumn.getOrDefault(name, 1) == 1 ? name : label + "." + name)
                .toList();
        return node(scan, label + " " + own + condition("filter", scan.filter(), own), names, List.of());
    }

    private Printed external(ExternalScanExec scan) {
        AttachedRead read = scan.attached();
        if (read == null) {
            String columns = scan.fileColumns() == null ? "" : " columns=" + scan.fileColumns();
            return node(scan, scan.source() + columns, numbered(scan), List.of());
        }
        List<String> own =
                read.columns().stream().map(AttachedRead.Column::name).toList();
        List<String> names =
                own.stream().map(name -> read.table().table() + "." + name).toList();
        return node(scan, scan.source() + " " + own + pushed(scan), names, List.of());
    }

    /** The name of the scan of this table that was printed last. */
    private String label(ScanExec scan) {
        int occurrence = scansOfTable.getOrDefault(scan.tableName(), 1);
        return scan.tableName() + (occurrence == 1 ? "" : "#" + occurrence);
    }

    private static String pushed(PhysicalPlan table) {
        AttachedRead read = table instanceof ExternalScanExec scan ? scan.attached() : null;
        return read == null
                ? ""
                : condition(
                        "pushed",
                        read.filter(),
                        read.columns().stream().map(AttachedRead.Column::name).toList());
    }

    private Printed project(ProjectExec project) {
        Printed input = print(project.input());
        List<String> items = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Expression expression : project.expressions()) {
            String text = input.printer().print(expression);
            boolean named = !(expression instanceof Expression.Column) && !project.equals(root);
            String name = named ? "$" + ++computedColumns : text;
            items.add(named ? text + " AS " + name : text);
            names.add(name);
        }
        return node(project, items.toString(), names, List.of(input));
    }

    private Printed join(HashJoinExec join) {
        Printed probe = print(join.probe());
        Printed build = print(join.build());
        List<String> both = concat(probe.names(), build.names());
        List<String> names = switch (join.kind()) {
            case INNER, LEFT, RIGHT, FULL -> both;
            case SEMI, ANTI -> probe.names();
            case RIGHT_SEMI, RIGHT_ANTI -> build.names();
            case MARK, EXISTS -> concat(probe.names(), List.of("mark"));
        };
        String details = join.kind() + keys(join.keys(), probe, build) + condition("residual", join.residual(), both);
        return node(join, details, names, List.of(probe, build));
    }

    private Printed lookup(ParameterizedLookupExec lookup) {
        Printed table = print(lookup.table());
        ExpressionPrinter printer = table.printer();
        String name =
                lookup.table() instanceof ScanExec scan ? label(scan) : ((ExternalScanExec) lookup.table()).source();
        List<String> names = lookup.projections().stream().map(printer::name).toList();
        String details = name + " [" + printer.list(lookup.projections()) + "]"
                + (lookup.index() == null ? "" : " index=" + lookup.index().name())
                + field("keys", lookupKeys(lookup, table))
                + pushed(lookup.table())
                + condition("filter", lookup.filter(), table.names());
        return node(lookup, details, names, List.of());
    }

    /** The key columns, with their values if those are constants. */
    private static String lookupKeys(ParameterizedLookupExec lookup, Printed table) {
        List<String> columns =
                lookup.keyChannels().stream().map(table.names()::get).toList();
        ParameterizedLookupExec.ConstantKeys constants = lookup.constants();
        if (constants == null) {
            return String.join(", ", columns);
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
        return String.join(", ", parts);
    }

    private Printed lookupJoin(LookupJoinExec join) {
        LookupMergeExec merge = join.merge();
        Printed input = print(join.input());
        Printed lookup = lookup(merge.lookup());
        List<String> both = concat(input.names(), lookup.names());
        List<String> joined = merge.kind() == JoinKind.EXISTS ? concat(input.names(), List.of("mark")) : both;
        List<String> names = merge.channels().stream().map(joined::get).toList();
        Printed merged = node(merge, names + condition("residual", merge.residual(), both), names, List.of(lookup));
        return node(join, merge.kind() + keys(join.keys(), input, lookup), names, List.of(input, merged));
    }

    private Printed star(StarJoinExec star) {
        Printed fact = print(star.fact());
        List<Printed> inputs = new ArrayList<>(List.of(fact));
        List<String> joined = new ArrayList<>(fact.names());
        for (StarJoinExec.Arm arm : star.arms()) {
            Printed plan = print(arm.plan());
            String heading = "Arm " + arm.name() + " " + arm.kind() + keys(arm.keys(), fact, plan);
            inputs.add(tree(heading + (profile == null ? "" : profile.describe(arm)), plan.names(), List.of(plan)));
            if (arm.suppliesColumns()) {
                joined.addAll(plan.names());
            }
        }
        String details = condition("filter", star.filter(), joined);
        Aggregation aggregation = star.aggregation();
        if (aggregation == null) {
            return node(star, details, joined, inputs);
        }
        ExpressionPrinter printer = new ExpressionPrinter(joined);
        return node(star, details + aggregation(aggregation, printer), names(aggregation, printer), inputs);
    }

    private Printed shared(SharedExec shared) {
        List<String> names = sharedNames.get(shared.id());
        if (names != null) {
            return node(shared, "#" + shared.id() + " (as above)", names, List.of());
        }
        Printed input = print(shared.input());
        sharedNames.put(shared.id(), input.names());
        return node(shared, "#" + shared.id(), input.names(), List.of(input));
    }

    private static String keys(List<JoinKey> keys, Printed probe, Printed build) {
        return field(
                "keys",
                keys.stream()
                        .map(key -> probe.names().get(key.probeChannel())
                                + (key.nullsMatch() ? " IS NOT DISTINCT FROM " : " = ")
                                + build.names().get(key.buildChannel()))
                        .collect(Collectors.joining(", ")));
    }

    private static String aggregation(Aggregation aggregation, ExpressionPrinter printer) {
        String sets = aggregation.groupingSets().stream()
                .map(set -> "("
                        + printer.list(set.stream().map(aggregation.keys()::get).toList()) + ")")
                .collect(Collectors.joining(", "));
        String calls = aggregation.calls().stream().map(printer::print).collect(Collectors.joining(", "));
        return field("group", printer.list(aggregation.keys())) + field("sets", sets) + field("aggregates", calls);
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

    private static String window(WindowExec window, Printed input) {
        ExpressionPrinter printer = input.printer();
        String partition =
                window.partitionChannels().stream().map(input.names()::get).collect(Collectors.joining(", "));
        String calls = window.calls().stream()
                .map(call -> printer.print(call.call()) + frame(call, printer))
                .collect(Collectors.joining(", "));
        return field("partition", partition) + field("order", printer.order(window.order())) + field("calls", calls);
    }

    private static String frame(WindowCall call, ExpressionPrinter printer) {
        return (call.ignoreNulls() ? " IGNORE NULLS " : " ") + call.unit() + " " + bound(call.start(), printer) + " TO "
                + bound(call.end(), printer)
                + (call.exclusion() == WindowCall.Exclusion.NO_OTHERS ? "" : " EXCLUDE " + words(call.exclusion()));
    }

    private static String bound(WindowCall.Bound bound, ExpressionPrinter printer) {
        Expression offset = bound.offset();
        return (offset == null ? "" : printer.print(offset) + " ") + words(bound.kind());
    }

    private static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }

    private static String rows(RowWindow rows, ExpressionPrinter printer) {
        Expression offset = rows.offset();
        Expression limit = rows.limit();
        return (offset == null ? "" : " offset=" + printer.print(offset))
                + (limit == null ? "" : " limit=" + printer.print(limit));
    }

    private static String condition(String label, @Nullable Expression condition, List<String> names) {
        return condition == null ? "" : field(label, new ExpressionPrinter(names).print(condition));
    }

    private static String field(String label, String text) {
        return text.isEmpty() ? "" : " " + label + "=[" + text + "]";
    }

    private static List<String> numbered(PhysicalPlan plan) {
        return IntStream.rangeClosed(1, plan.types().size())
                .mapToObj(i -> "column" + i)
                .toList();
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private Printed node(PhysicalPlan plan, String details, List<String> names, List<Printed> inputs) {
        return tree(
                (plan.getClass().getSimpleName() + " " + details.strip()).strip()
                        + (profile == null ? "" : profile.describe(plan)),
                names,
                inputs);
    }

    private static Printed tree(String heading, List<String> names, List<Printed> inputs) {
        List<String> lines = new ArrayList<>(List.of(heading));
        inputs.forEach(input -> input.lines().forEach(line -> lines.add(INDENT + line)));
        return new Printed(lines, names.stream().map(PlanPrinter::shorten).toList());
    }

    private static String shorten(String name) {
        return name.codePointCount(0, name.length()) <= LONGEST_NAME
                ? name
                : name.substring(0, name.offsetByCodePoints(0, LONGEST_NAME)) + "...";
    }
}
