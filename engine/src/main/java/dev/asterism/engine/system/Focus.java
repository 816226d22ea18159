package dev.asterism.engine.system;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.asterism.engine.oid.Oids;
import dev.asterism.engine.oid.PartOids;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.evaluate.Memberships;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.function.Casts;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.ObjectDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects that a read of a system view is about, as far as its condition tells. The plan tests each row again, so a
 * focus may take in too much, but never too little.
 *
 * @param oids null unless only objects with these oids, or with parts that have them, are wanted
 * @param names null unless only those with these names, or with constraints of these names, are wanted
 * @param ofChildren whether the tables that refer to those objects are wanted in their place
 */
public record Focus(
        @Nullable Set<Long> oids, @Nullable Set<String> names, Predicate<String> nameTest, boolean ofChildren) {
    public static final Focus ALL = new Focus(null, null, name -> true, false);

    private static final Pattern WHOLE_WORD = Pattern.compile("\\^(?:\\((\\w+)\\)|(\\w+))\\$");
    private static final Set<String> CHANGE_CASE = Set.of("lower", "upper");

    /** What a column says of the object that its row comes from. */
    public enum Key {
        /** It is the oid or the name of that object, or of a part of it. */
        OWN,
        /** It is that of a table which the object refers to, or of one of that table's keys. */
        PARENT
    }

    public static Focus on(long oid) {
        return of(List.of(oid), Key.OWN);
    }

    public static Focus on(String name) {
        return of(List.of(name), Key.OWN);
    }

    /** The values are all oids, or all names. */
    static Focus of(Collection<?> values, Key key) {
        Set<Long> oids = ImmutableSet.copyOf(Iterables.filter(values, Long.class));
        Set<String> names = Streams.stream(Iterables.filter(values, String.class))
                .map(Catalog::fold)
                .collect(Collectors.toSet());
        return new Focus(
                names.isEmpty() ? oids : null,
                names.isEmpty() ? null : names,
                name -> names.isEmpty() || names.contains(Catalog.fold(name)),
                key == Key.PARENT);
    }

    /** The narrowest focus that a condition allows. The keys are by channel. */
    static Focus of(@Nullable Expression condition, Map<Integer, Key> keys, EvaluationContext context) {
        Focus best = ALL;
        for (Expression written : Expressions.conjuncts(condition)) {
            Expression test = Memberships.asList(written, context);
            List<Expression> operands = test.operands();
            Key key = operands.size() < 2 ? null : keys.get(channel(operands.get(0)));
            List<Expression> others = key == null ? List.of() : operands.subList(1, operands.size());
            if (key == null
                    || others.stream()
                            .anyMatch(
                                    other -> !Expressions.channels(other).isEmpty() || Evaluators.isVolatile(other))) {
                continue;
            }
            Focus found = of(
                    test,
                    key,
                    () -> others.stream()
                            .map(other -> Evaluators.constant(other, context))
                            .filter(Objects::nonNull)
                            .toList());
            if (found.oids != null || found.names != null) {
                return found;
            }
            best = found.equals(ALL) ? best : found;
        }
        return best;
    }

    private static Focus of(Expression test, Key key, Supplier<List<Object>> constants) {
        if (test instanceof Expression.In
                || (test instanceof Expression.Comparison comparison && comparison.relation() == Relation.EQUAL)) {
            List<Object> values = constants.get();
            return values.stream().allMatch(value -> value instanceof Long || value instanceof String)
                    ? of(values, key)
                    : ALL;
        }
        if (!(test instanceof Expression.Call call)
                || call.operands().size() != 2
                || !Set.of("~", "like", "ilike").contains(call.function())
                || !(Iterables.getFirst(constants.get(), null) instanceof String pattern)) {
            return ALL;
        }
        if (!call.function().equals("~")) {
            return like(pattern, key);
        }
        Matcher word = WHOLE_WORD.matcher(pattern);
        return word.matches() ? of(List.of(Objects.requireNonNullElse(word.group(1), word.group(2))), key) : ALL;
    }

    private static Focus like(String pattern, Key key) {
        if (!pattern.replaceAll("(?s)\\\\.", "").matches("(?s).*[%_\\\\].*")) {
            return of(List.of(pattern.replaceAll("(?s)\\\\(.)", "$1")), key);
        }
        // Only what comes before the first percent sign is tested, which never takes long.
        StringBuilder start = new StringBuilder();
        int at = 0;
        for (; at < pattern.length() && pattern.charAt(at) != '%'; at++) {
            boolean escaped = pattern.charAt(at) == '\\' && at + 1 < pattern.length();
            char next = pattern.charAt(escaped ? ++at : at);
            if (next > Ascii.MAX) {
                break;
            }
            start.append(next == '_' && !escaped ? "." : Pattern.quote(String.valueOf(next)));
        }
        Pattern begins = Pattern.compile("(?isu)" + start + (at == pattern.length() ? "\\z" : ""));
        return new Focus(null, null, name -> begins.matcher(name).lookingAt(), key == Key.PARENT);
    }

    /** The column that an expression is, apart from its case and from casts that change nothing; else negative. */
    private static int channel(Expression value) {
        boolean keepsValue = (value instanceof Expression.Cast cast
                        && Casts.isIdentity(cast.operand().type(), cast.type()))
                || (value instanceof Expression.Call call && CHANGE_CASE.contains(call.function()));
        return keepsValue
                ? channel(value.operands().get(0))
                : value instanceof Expression.Column column ? column.channel() : -1;
    }

    /** For what is not in the catalog, and has no parts. */
    public boolean takes(long oid, String name) {
        return !ofChildren && (oids == null || oids.contains(oid)) && nameTest.test(name);
    }

    /** Those of a catalog's objects that it takes in. Only a pattern, or no condition at all, has them all looked at. */
    Stream<Identified> among(Catalog catalog, PartOids parts) {
        Stream<Identified> found;
        if (oids != null) {
            found = oids.stream()
                    .sorted()
                    .map(oid -> Oids.idOf(oid)
                            .orElseGet(() ->
                                    parts.find(oid).map(PartOids.Part::wholeId).orElse(PartOids.NO_WHOLE)))
                    .flatMap(id -> id == PartOids.NO_WHOLE ? Stream.empty() : catalog.find(id).stream());
        } else if (names != null) {
            found = catalog.schemas().stream()
                    .flatMap(schema -> names.stream().flatMap(name -> named(catalog, schema, name)));
        } else {
            found = catalog.all()
                    .filter(object -> nameTest.test(object.name())
                            || Materialization.indexed(object, catalog).stream()
                                    .flatMap(TableDefinition::constraintNames)
                                    .anyMatch(nameTest));
        }
        Set<Long> seen = new HashSet<>();
        return (ofChildren
                        ? found.flatMap(parent ->
                                catalog.referencesTo(parent.id()).stream().<Identified>map(Catalog.Reference::child))
                        : found)
                .filter(object -> seen.add(object.id()));
    }

    private static Stream<Identified> named(Catalog catalog, String schema, String name) {
        return Streams.concat(
                catalog.findRelation(new RelationName(schema, name)).stream(),
                catalog.findObjects(ObjectDefinition.class, schema, name).stream(),
                catalog.relationsWithConstraint(schema, name).flatMap(table -> catalog.find(table.id()).stream()));
    }
}
