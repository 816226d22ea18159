package dev.asterism.planner.rule;

import dev.asterism.planner.rollup.RollupChoice;
import dev.asterism.planner.syntax.Hints;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What steers the optimizer. No answer depends on it.
 *
 * @param disabledRules the names of the rules that must not fire
 * @param optionalRules whether anything is done beyond what a query needs in order to run, or a hint asks for
 * @param columnStatistics whether they may be read. Without them, every column is taken for a key, and joins keep their order.
 * @param parameterEstimates boxed values that the first parameters are likely to take
 * @param rollups null if none may be used
 */
public record OptimizerOptions(
        Set<String> disabledRules,
        boolean optionalRules,
        boolean columnStatistics,
        List<@Nullable Object> parameterEstimates,
        Hints hints,
        @Nullable RollupChoice rollups) {}
