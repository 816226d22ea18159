package dev.asterism.planner;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.StagesExec;
import dev.asterism.planner.bind.Stages;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A change inside {@code WITH}, or a query with {@code FOR UPDATE}. The rows are the input of the write, if there is one. */
public record PlannedStage(PhysicalPlan rows, @Nullable Write write, List<StagesExec.Claim> claims) {
    /** A write whose own plan of rows is only a placeholder. */
    public sealed interface Write extends Stages.Write {
        @Nullable
        Returning returning();

        @Override
        default List<String> names() {
            return columns().stream().map(OutputColumn::label).toList();
        }

        @Override
        default List<DataType> types() {
            return columns().stream().map(OutputColumn::type).toList();
        }

        private List<OutputColumn> columns() {
            Returning returning = returning();
            return returning == null ? List.of() : returning.columns();
        }
    }

    public record Insert(PlannedInsert planned) implements Write {
        @Override
        public @Nullable Returning returning() {
            return planned.returning();
        }
    }

    public record Change(Statement.ChangeKind kind, PlannedChange planned) implements Write {
        @Override
        public @Nullable Returning returning() {
            return planned.returning();
        }
    }

    static List<PlannedStage> of(List<Stages.Stage> bound, List<PhysicalPlan> rows) {
        return IntStream.range(0, rows.size())
                .mapToObj(i -> new PlannedStage(
                        rows.get(i), (Write) bound.get(i).write(), bound.get(i).claims()))
                .toList();
    }
}
