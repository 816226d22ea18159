package dev.asterism.engine.rollup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.rollup.Reference;
import dev.asterism.planner.rollup.RollupShape;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A rollup that does not exist, as pieces of SQL. Pieces that mean the same are spelled alike, so two proposals can be
 * compared and merged.
 *
 * @param joins by alias, each table with its join; the fact comes first
 * @param conditions the equalities that no join has
 * @param keys each with the alias of its table
 */
record Proposal(Map<String, Join> joins, Set<String> conditions, Map<String, Key> keys, Set<String> measures) {
    /** {@code isHarmless} says that a query without this join can use a rollup with it. */
    record Join(TableDefinition table, String sql, boolean isHarmless) {}

    /** {@code column} is null for a computed key. */
    record Key(String alias, @Nullable ColumnDefinition column) {}

    static Proposal of(RollupShape shape, int fact) {
        List<RollupShape.Link> links = shape.linksFrom(fact);
        List<String> aliases = aliases(shape);
        ShapeSql sql = new ShapeSql(shape, aliases);
        Map<String, Join> joins = new LinkedHashMap<>();
        joins.put(aliases.get(fact), new Join(shape.tables().get(fact).definition(), sql.table(fact), false));
        Set<String> conditions =
                shape.conditions().stream().map(sql::of).collect(Collectors.toCollection(TreeSet::new));
        for (RollupShape.Link link : links) {
            RollupShape.Table table = shape.tables().get(link.table());
            List<Expression> on = table.isOptional()
                    ? table.on()
                    : link.keys().stream().map(JoinCondition.Key::condition).toList();
            link.keys()
                    .forEach(key -> conditions.removeAll(List.of(
                            sql.of(key.condition()), sql.of(key.swapped().condition()))));
            Reference reference = table.reference();
            joins.put(
                    aliases.get(link.table()),
                    new Join(
                            table.definition(),
                            "%sJOIN %s ON %s"
                                    .formatted(
                                            table.isOptional() ? "LEFT " : "",
                                            sql.table(link.table()),
                                            on.stream().map(sql::of).sorted().collect(Collectors.joining(" AND "))),
                            reference != null
                                    && (table.isOptional()
                                            || (reference.isAssured()
                                                    && reference.notNull().isEmpty()))));
        }
        Map<String, Key> keys = new TreeMap<>();
        shape.keys().forEach(key -> addKey(key, shape, aliases, sql, keys));
        return new Proposal(
                joins,
                conditions,
                keys,
                shape.measures().stream().map(sql::of).collect(Collectors.toCollection(LinkedHashSet::new)));
    }

    /** A key that reads several tables is replaced by its columns, so that each key belongs to one. */
    private static void addKey(
            Expression key, RollupShape shape, List<String> aliases, ShapeSql sql, Map<String, Key> keys) {
        List<Integer> tables = Columns.ids(key).stream()
                .mapToObj(channel -> shape.columns().get(channel).table())
                .distinct()
                .toList();
        if (tables.size() == 1) {
            keys.put(
                    sql.of(key),
                    new Key(
                            aliases.get(tables.get(0)),
                            key instanceof Column column
                                    ? shape.columns().get(column.channel()).column()
                                    : null));
        } else {
            key.operands().forEach(operand -> addKey(operand, shape, aliases, sql, keys));
        }
    }

    /** A table goes by its name. In a second role, a number follows. */
    private static List<String> aliases(RollupShape shape) {
        Set<String> taken = new HashSet<>();
        return shape.tables().stream()
                .map(table -> unused(table.definition().name(), taken))
                .toList();
    }

    static String unused(String name, Set<String> taken) {
        String candidate = name;
        for (int number = 2; !taken.add(Catalog.fold(candidate)); number++) {
            candidate = name + "_" + number;
        }
        return candidate;
    }

    Join fact() {
        return joins.values().iterator().next();
    }

    /** Whether it would answer whatever another would. */
    boolean covers(Proposal other) {
        return fact().equals(other.fact())
                && conditions.equals(other.conditions)
                && joins.entrySet().containsAll(other.joins.entrySet())
                && joins.entrySet().stream()
                        .allMatch(join -> join.getValue().isHarmless() || other.joins.containsKey(join.getKey()))
                && keys.keySet().containsAll(other.keys.keySet())
                && measures.containsAll(other.measures);
    }

    /** The least that covers both; empty if nothing does. */
    Optional<Proposal> merged(Proposal other) {
        Proposal both = new Proposal(
                new LinkedHashMap<>(joins), conditions, new TreeMap<>(keys), new LinkedHashSet<>(measures));
        other.joins.forEach(both.joins::putIfAbsent);
        both.keys.putAll(other.keys);
        both.measures.addAll(other.measures);
        return Optional.of(both).filter(merged -> merged.covers(this) && merged.covers(other));
    }

    String query() {
        Set<String> labels = new HashSet<>();
        List<String> outputs = new ArrayList<>();
        keys.forEach((sql, key) -> outputs.add(sql + " AS "
                + ShapeSql.quote(
                        unused(key.column() == null ? "key" : key.column().name(), labels))));
        measures.forEach(sql ->
                outputs.add(sql + " AS " + ShapeSql.quote(unused(sql.substring(0, sql.indexOf('(')), labels))));
        return "SELECT " + String.join(", ", outputs)
                + " FROM " + joins.values().stream().map(Join::sql).collect(Collectors.joining(" "))
                + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions))
                + (keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys.keySet()));
    }
}
