package dev.asterism.executor.explain;

import dev.asterism.executor.plan.PhysicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The text of {@code EXPLAIN}: a line for each step, with its inputs indented below it. */
public final class PlanPrinter {
    private static final String INDENT = "  ";

    private PlanPrinter() {}

    public static List<String> lines(PhysicalPlan plan) {
        return lines(Step.of(plan, null));
    }

    public static List<String> lines(Step root) {
        List<String> lines = new ArrayList<>();
        print(root, "", lines);
        return lines;
    }

    private static void print(Step step, String indent, List<String> lines) {
        StringBuilder line = new StringBuilder(indent).append((step.node() + " " + step.summary()).strip());
        if (!step.figures().isEmpty()) {
            line.append(step.figures().stream().map(Step.Fact::text).collect(Collectors.joining(", ", " (", ")")));
        }
        step.warnings().forEach(warning -> line.append(" WARNING: ").append(warning.message()));
        lines.add(line.toString().replace("\n", "\\n").replace("\r", "\\r"));
        for (Step input : step.inputs()) {
            print(input, indent + INDENT, lines);
        }
    }
}
