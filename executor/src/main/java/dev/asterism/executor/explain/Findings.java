package dev.asterism.executor.explain;

import dev.asterism.executor.explain.Step.Fact;
import dev.asterism.executor.explain.Step.Warning;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.profile.JoinAudit;
import dev.asterism.executor.profile.NodeProfile;
import dev.asterism.executor.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What {@code EXPLAIN ANALYZE} found out about one step. */
record Findings(List<Fact> figures, List<Warning> warnings) {
    static final Findings NONE = new Findings(List.of(), List.of());

    static Findings ofNode(PhysicalPlan plan, Profile profile) {
        NodeProfile.Counts counts = profile.counts(plan);
        return new Findings(
                counts == null ? List.of(new Fact("run", false, "not run")) : figures(counts, plan instanceof ScanExec),
                warnings(profile.auditOf(plan)));
    }

    static Findings ofArm(@Nullable JoinAudit audit) {
        if (audit == null) {
            return NONE;
        }
        long of = audit.probeRows();
        String text = String.format(
                Locale.ROOT,
                "keeps %d of %d fact rows, %.2f%%",
                audit.kept(),
                of,
                of == 0 ? 0 : 100.0 * audit.kept() / of);
        Fact share = new Fact("fact_rows", new TreeMap<>(Map.of("kept", audit.kept(), "total", of)), text);
        return new Findings(List.of(share), warnings(audit));
    }

    private static List<Fact> figures(NodeProfile.Counts counts, boolean scan) {
        List<Fact> figures = new ArrayList<>();
        figures.add(new Fact("rows", counts.rows(), "rows=" + counts.rows()));
        if (counts.nanos() != 0) {
            double millis = counts.nanos() / 1e6;
            figures.add(new Fact("time_ms", millis, String.format(Locale.ROOT, "time=%.2f ms", millis)));
        }
        if (scan) {
            figures.add(new Fact(
                    "blocks",
                    new TreeMap<>(Map.of("read", counts.blocksRead(), "skipped", counts.blocksSkipped())),
                    String.format(
                            Locale.ROOT, "blocks read=%d skipped=%d", counts.blocksRead(), counts.blocksSkipped())));
        }
        counts.counters().forEach((name, count) -> figures.add(new Fact(name, count, name + "=" + count)));
        if (counts.note() != null) {
            figures.add(new Fact("note", counts.note(), counts.note()));
        }
        return figures;
    }

    private static List<Warning> warnings(@Nullable JoinAudit audit) {
        List<Warning> warnings = new ArrayList<>();
        if (audit != null && audit.extra() > 0) {
            String message = String.format(
                    Locale.ROOT,
                    "multiplies fact rows: repeated keys turn %d into %d",
                    audit.kept(),
                    audit.kept() + audit.extra());
            warnings.add(new Warning("multiplies", audit.extra(), message));
        }
        if (audit != null && audit.dangling() > 0) {
            String message =
                    String.format(Locale.ROOT, "drops fact rows: no dimension row has the key of %d", audit.dangling());
            warnings.add(new Warning("drops", audit.dangling(), message));
        }
        return warnings;
    }
}
