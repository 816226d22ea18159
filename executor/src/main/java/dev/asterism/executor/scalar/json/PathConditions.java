package dev.asterism.executor.scalar.json;

import dev.asterism.executor.scalar.json.PathNode.Condition;
import dev.asterism.executor.scalar.text.Regex;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The predicates of a path, in three-valued logic. A failure within one makes it unknown. */
final class PathConditions {
    private interface PairTest {
        @Nullable
        Boolean test(Json left, Json right, PathScope scope);
    }

    private PathConditions() {}

    /** {@code ||} if one true operand decides, and {@code &&} if a false one does. */
    static Condition connect(boolean deciding, List<Condition> operands) {
        return scope -> {
            Boolean result = !deciding;
            for (Condition operand : operands) {
                Boolean truth = operand.test(scope);
                if (truth == null) {
                    result = null;
                } else if (truth == deciding) {
                    return truth;
                }
            }
            return result;
        };
    }

    static Condition not(Condition operand) {
        return scope -> {
            Boolean truth = operand.test(scope);
            return truth == null ? null : Boolean.valueOf(!truth);
        };
    }

    static Condition exists(PathNode node) {
        return scope -> {
            try {
                return hasItems(node, scope);
            } catch (PathFailure failure) {
                return null;
            }
        };
    }

    /** Lax mode stops at the first item. Strict mode must find every failure. */
    static boolean hasItems(PathNode node, PathScope scope) {
        boolean[] found = {false};
        node.items(scope, item -> {
            found[0] = true;
            return !scope.lax();
        });
        return found[0];
    }

    /** Null is unequal to anything else, and neither less nor greater. Other kinds do not compare with each other. */
    static Condition compare(PathNode left, IntPredicate holds, PathNode right) {
        return anyPair(left, right, (first, second, scope) -> {
            if (first.kind() != second.kind() && (first.isNull() || second.isNull())) {
                return holds.test(-1) && holds.test(1);
            }
            return (first.kind() == second.kind() && first.isScalar())
                    ? Boolean.valueOf(holds.test(JsonOrder.compare(first, second)))
                    : null;
        });
    }

    static Condition startsWith(PathNode whole, PathNode prefix) {
        return anyPair(
                whole,
                prefix,
                (first, second, scope) -> (first.isString() && second.isString())
                        ? Boolean.valueOf(first.text().startsWith(second.text()))
                        : null);
    }

    static Condition matches(PathNode text, Regex regex) {
        return anyPair(
                text,
                (scope, sink) -> sink.test(Json.NULL),
                (item, unused, scope) -> item.isString()
                        ? Boolean.valueOf(regex.matcher(scope.checkCancelled())
                                .in(item.text().getBytes(StandardCharsets.UTF_8))
                                .occurs())
                        : null);
    }

    /** In lax mode a true pair outweighs an unknown one, and in strict mode it is the other way round. */
    private static Condition anyPair(PathNode left, PathNode right, PairTest test) {
        return scope -> {
            List<Json> lefts;
            List<Json> rights;
            try {
                lefts = scope.operand(left);
                rights = scope.operand(right);
            } catch (PathFailure failure) {
                return null;
            }
            Boolean result = false;
            for (Json first : lefts) {
                scope.checkCancelled().run();
                for (Json second : rights) {
                    Boolean truth = test.test(first, second, scope);
                    if (truth == null ? !scope.lax() : (truth && scope.lax())) {
                        return truth;
                    }
                    result = Boolean.FALSE.equals(truth) ? result : truth;
                }
            }
            return result;
        };
    }
}
