package dev.asterism.engine.system;

import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.rollup.RollupAdvisor;
import dev.asterism.engine.rollup.RollupStatus;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of {@code information_schema} that list materialized views, and advise on further ones. */
public final class RollupViews {
    /** What only a running statement can tell. */
    public interface Source {
        /** Null if its figures would tell of rows that the role may not see. */
        @Nullable
        RollupStatus status(ViewDefinition view, Materialization part);

        List<RollupAdvisor.Advice> advice();
    }

    private record Listed(ViewDefinition view, Materialization part, RollupStatus status) {}

    private RollupViews() {}

    static List<SystemView<?>> all() {
        return List.of(rollups(), advice());
    }

    private static SystemView<Listed> rollups() {
        return SystemView.<Listed>seenFrom(
                        "rollups",
                        UserRole.NONE,
                        viewpoint -> viewpoint.catalog().views().stream()
                                .flatMap(view -> Materialization.of(view.id(), viewpoint.catalog()).stream()
                                        .flatMap(part -> Stream.ofNullable(
                                                        viewpoint.rollups().status(view, part))
                                                .map(status -> new Listed(view, part, status)))))
                .fullName(
                        "rollup",
                        listed -> listed.view().schema(),
                        listed -> listed.view().name())
                .text("kind", listed -> listed.part().isRollup() ? "ROLLUP" : "STORED")
                .add("row_count", DataType.BIGINT, listed -> listed.status().rows())
                .add("bytes", DataType.BIGINT, listed -> listed.status().bytes())
                .add("uses", DataType.BIGINT, listed -> listed.status().uses())
                .add(
                        "current_share",
                        DataType.DOUBLE,
                        listed -> listed.part().isRollup()
                                ? (Object) listed.status().currentShare()
                                : null)
                .text("why_unused", listed -> listed.status().trouble());
    }

    private static SystemView<RollupAdvisor.Advice> advice() {
        return SystemView.<RollupAdvisor.Advice>seenFrom(
                        "rollup_advice", UserRole.ADMIN, viewpoint -> viewpoint.rollups().advice().stream())
                .integer("rank", RollupAdvisor.Advice::rank)
                .text("statement", RollupAdvisor.Advice::statement)
                .add("estimated_rows", DataType.BIGINT, RollupAdvisor.Advice::rows)
                .add("estimated_bytes", DataType.BIGINT, RollupAdvisor.Advice::bytes)
                .add("queries", DataType.BIGINT, RollupAdvisor.Advice::queries)
                .add("estimated_ms_saved", DataType.DOUBLE, RollupAdvisor.Advice::millisSaved);
    }
}
