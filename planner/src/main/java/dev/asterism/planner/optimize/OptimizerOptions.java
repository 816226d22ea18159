package dev.asterism.planner.optimize;

import dev.asterism.planner.syntax.Hints;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What steers the optimizer. No answer depends on it.
 *
 * @param starRewrite whether joins around a fact table are gathered into a star join
 * @param optionalRules whether anything is done beyond what a query needs in order to run
 * @param parameterEstimates boxed values that the first parameters are likely to take
 */
public record OptimizerOptions(
        boolean starRewrite, boolean optionalRules, List<@Nullable Object> parameterEstimates, Hints hints) {}
