package dev.asterism.executor.scalar.json;

import dev.asterism.executor.scalar.json.PathNode.Condition;
import dev.asterism.executor.scalar.json.PathNode.Step;
import dev.asterism.executor.scalar.text.Regex;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonBuilder;
import dev.asterism.storage.text.ValueParser;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compiles the text of a path by recursive descent. Each method reads operators that bind tighter than the one before. */
final class PathParser {
    /** Of steps, operators and parentheses. Evaluating recurses as deep. */
    private static final int MAX_DEPTH = 64;

    /** Longer symbols come first. */
    private static final List<Map.Entry<String, IntPredicate>> COMPARISONS = List.of(
            Map.entry("==", order -> order == 0),
            Map.entry("!=", order -> order != 0),
            Map.entry("<>", order -> order != 0),
            Map.entry("<=", order -> order <= 0),
            Map.entry(">=", order -> order >= 0),
            Map.entry("<", order -> order < 0),
            Map.entry(">", order -> order > 0));

    private final PathScanner in;
    private int depth;
    private int openFilters;
    private int openSubscripts;

    PathParser(String text) {
        in = new PathScanner(text);
    }

    JsonPath path() {
        boolean lax = in.takeWord("lax") || !in.takeWord("strict");
        PathNode node = disjunction();
        if (!in.atEnd()) {
            throw in.unexpected();
        }
        return new JsonPath(node, lax);
    }

    private PathNode disjunction() {
        return connected("||", () -> connected("&&", this::predicate));
    }

    private PathNode connected(String symbol, Supplier<PathNode> operand) {
        PathNode first = operand.get();
        List<Condition> operands = new ArrayList<>();
        while (in.take(symbol)) {
            operands.add(condition(operand.get()));
        }
        if (operands.isEmpty()) {
            return first;
        }
        operands.add(0, condition(first));
        return PathConditions.connect(symbol.equals("||"), operands);
    }

    private PathNode predicate() {
        int outer = depth;
        descend();
        PathNode node = in.take("!") ? PathConditions.not(condition(primary())) : comparison(arithmetic("+-"));
        depth = outer;
        return node;
    }

    private PathNode comparison(PathNode left) {
        for (Map.Entry<String, IntPredicate> comparison : COMPARISONS) {
            if (in.take(comparison.getKey())) {
                return PathConditions.compare(value(left), comparison.getValue(), value(arithmetic("+-")));
            }
        }
        if (in.takeWord("is")) {
            in.expectWord("unknown");
            Condition tested = condition(left);
            return (Condition) scope -> tested.test(scope) == null;
        }
        if (in.takeWord("starts")) {
            in.expectWord("with");
            return PathConditions.startsWith(value(left), value(primary()));
        }
        return in.takeWord("like_regex") ? PathConditions.matches(value(left), regex()) : left;
    }

    /** A dot matches no line's end without the flag s, and anchors match at each line with m. */
    private Regex regex() {
        String pattern = in.expectString();
        String flags = in.takeWord("flag") ? in.expectString() : "";
        if (!flags.matches("[ismq]*")) {
            throw flags.matches("[ismqx]*")
                    ? AsterismException.unsupported("the flag x of like_regex")
                    : in.problem("like_regex has only the flags i, s, m and q");
        }
        String lines = flags.contains("m") ? (flags.contains("s") ? "w" : "n") : (flags.contains("s") ? "s" : "p");
        return Regex.compile(pattern, (flags.contains("i") ? "i" : "") + (flags.contains("q") ? "q" : lines));
    }

    private PathNode arithmetic(String operators) {
        Supplier<PathNode> operand = () -> operators.contains("+") ? arithmetic("*/%") : signed();
        PathNode node = operand.get();
        for (char operator = in.takeOneOf(operators); operator != 0; operator = in.takeOneOf(operators)) {
            descend();
            node = PathArithmetic.binary(operator, value(node), value(operand.get()));
        }
        return node;
    }

    private PathNode signed() {
        char sign = in.takeOneOf("+-");
        if (sign == 0) {
            return steps(primary());
        }
        descend();
        return PathArithmetic.signed(sign == '-', value(signed()));
    }

    private PathNode primary() {
        if (in.take("(")) {
            return closed(disjunction());
        }
        if (in.take("$")) {
            String name = in.variable();
            return name == null ? (scope, sink) -> sink.test(scope.root()) : variable(name);
        }
        if (in.take("@")) {
            require(openFilters > 0, "@ may stand only in a filter");
            return (scope, sink) -> sink.test(scope.current());
        }
        if (in.takeWord("last")) {
            require(openSubscripts > 0, "last may stand only in a subscript");
            return (scope, sink) -> sink.test(PathArithmetic.item(BigDecimal.valueOf(scope.last())));
        }
        if (in.takeWord("exists")) {
            in.expect("(");
            return PathConditions.exists(value(closed(disjunction())));
        }
        Json literal = literal();
        return (scope, sink) -> sink.test(literal);
    }

    private Json literal() {
        String number = in.number();
        if (number != null) {
            try {
                return JsonBuilder.jsonb().number(new BigDecimal(number)).build();
            } catch (NumberFormatException exponentOverflow) {
                throw in.problem("a number is out of range");
            }
        }
        for (Json word : List.of(Json.NULL, Json.TRUE, Json.FALSE)) {
            if (in.takeWord(word.toString())) {
                return word;
            }
        }
        return JsonBuilder.jsonb().string(in.expectString()).build();
    }

    private static PathNode variable(String name) {
        return (scope, sink) -> {
            Json value = scope.variables().member(name);
            if (value == null) {
                throw new AsterismException(
                        SqlState.UNDEFINED_OBJECT, "the JSON path has no variable " + ValueParser.quote(name));
            }
            return sink.test(value);
        };
    }

    /** After {@code .**}, a step that finds nothing is no failure, even in strict mode. */
    private PathNode steps(PathNode start) {
        PathNode node = start;
        boolean forgiving = false;
        while (true) {
            char mark = in.takeOneOf(".[?");
            if (mark == 0) {
                return node;
            }
            descend();
            boolean descends = mark == '.' && in.take("**");
            Step step = descends ? levels() : mark == '.' ? afterDot() : mark == '[' ? subscripts() : filter();
            node = follow(node, step, forgiving);
            forgiving |= descends;
        }
    }

    private static PathNode follow(PathNode before, Step step, boolean forgiving) {
        return (scope, sink) ->
                before.items(scope, item -> step.apply(item, forgiving ? scope.forgivingAll() : scope, sink));
    }

    private Step afterDot() {
        if (in.take("*")) {
            return PathSteps.allMembers();
        }
        String word = in.word();
        if (word == null || !in.take("(")) {
            return PathSteps.member(word == null ? in.expectString() : word);
        }
        if (word.equalsIgnoreCase("datetime")) {
            throw AsterismException.unsupported(".datetime() in a JSON path");
        }
        Step method = PathSteps.method(word.toLowerCase(Locale.ROOT));
        if (method == null) {
            throw in.problem("there is no method " + ValueParser.quote(word));
        }
        return closed(method);
    }

    private Step levels() {
        if (!in.take("{")) {
            return PathSteps.descendants(0, PathSteps.LAST_LEVEL);
        }
        int first = level();
        int last = in.takeWord("to") ? level() : first;
        in.expect("}");
        return PathSteps.descendants(first, last);
    }

    private int level() {
        if (in.takeWord("last")) {
            return PathSteps.LAST_LEVEL;
        }
        @Nullable String digits = in.number();
        if (digits == null || !digits.matches("\\d{1,9}")) {
            throw in.unexpected();
        }
        return Integer.parseInt(digits);
    }

    private Step subscripts() {
        if (in.take("*")) {
            in.expect("]");
            return PathSteps.allElements();
        }
        List<PathSteps.Span> spans = new ArrayList<>();
        openSubscripts++;
        do {
            PathNode from = value(predicate());
            spans.add(new PathSteps.Span(from, in.takeWord("to") ? value(predicate()) : from));
        } while (in.take(","));
        openSubscripts--;
        in.expect("]");
        return PathSteps.elements(spans);
    }

    private Step filter() {
        in.expect("(");
        openFilters++;
        Condition condition = condition(closed(disjunction()));
        openFilters--;
        return PathSteps.filter(condition);
    }

    private <T> T closed(T inside) {
        in.expect(")");
        return inside;
    }

    private Condition condition(PathNode node) {
        require(node instanceof Condition, "a value stands where a condition is needed");
        return (Condition) node;
    }

    private PathNode value(PathNode node) {
        require(!(node instanceof Condition), "a condition stands where a value is needed");
        return node;
    }

    private void require(boolean holds, String problem) {
        if (!holds) {
            throw in.problem(problem);
        }
    }

    private void descend() {
        if (++depth > MAX_DEPTH) {
            throw new AsterismException(
                    SqlState.STATEMENT_TOO_COMPLEX,
                    "a JSON path may not have more than %d steps and operators within one another"
                            .formatted(MAX_DEPTH));
        }
    }
}
