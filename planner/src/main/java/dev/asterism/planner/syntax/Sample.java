package dev.asterism.planner.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** A table with {@code TABLESAMPLE}. */
public final class Sample extends TableClause {
    /** Whether the method is {@code SYSTEM}, which picks runs of neighbouring rows. */
    public final boolean picksRuns;

    public final SqlNode percentage;

    /** That of {@code REPEATABLE}. */
    public final @Nullable SqlNode seed;

    public Sample(SqlNode table, boolean picksRuns, SqlNode percentage, @Nullable SqlNode seed, SqlParserPos position) {
        super(
                picksRuns ? "system sample" : "sample",
                table,
                seed == null ? List.of(percentage) : List.of(percentage, seed),
                position);
        this.picksRuns = picksRuns;
        this.percentage = percentage;
        this.seed = seed;
    }
}
