package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.StoredQueries;
import dev.asterism.planner.TableTexts;
import dev.asterism.planner.bind.BoundText;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Keeps views, stars, functions and tables' expressions on what they were made from. Their stored texts are bound before a
 * change, which ties each name to an id, and are written again in the same transaction with the names that those ids then have.
 */
public final class Following {
    private Following() {}

    /** Makes a change that may rename anything, or drop columns that no stored query reads. */
    public static void change(Execution statement, UnaryOperator<Catalog> change) {
        Map<Long, BoundText> queries = new LinkedHashMap<>();
        Catalog followed;
        try (Execution execution = statement.withParameters(List.of())) {
            Catalog before = execution.catalog();
            Catalog after = change.apply(before);
            List<Identified> renamed = before.definedSince(after).stream()
                    .filter(old -> after.find(old.id())
                            .filter(now -> !keepsNames(old, now))
                            .isPresent())
                    .toList();
            TableTexts texts = new TableTexts(
                    execution.names().path(), after, execution.evaluation().timeZone());
            followed = after;
            for (Identified user : Dependencies.usersOf(before, renamed)) {
                Identified now = after.find(user.id()).orElse(null);
                if (now instanceof TableDefinition table) {
                    followed = followed.withTable(texts.define(table));
                } else if (now instanceof NamedObject domain && TypeEditor.isDomain(domain)) {
                    followed = followed.withObject(TypeEditor.withTexts(domain, texts));
                } else if (now != null && StoredQueries.isOne(now)) {
                    BoundText text = explaining(user, () -> new StoredQueries(execution.planningContext()).bind(user));
                    queries.put(user.id(), text);
                    followed = followed.with(withSources(withText(now, text.withAliases(after)), before, after));
                }
            }
            Catalog aliased = followed;
            execution.changeCatalog(catalog -> aliased);
        }
        try (Execution execution = statement.withParameters(List.of())) {
            Catalog aliased = execution.catalog();
            StoredQueries planner = new StoredQueries(execution.planningContext());
            for (Map.Entry<Long, BoundText> query : queries.entrySet()) {
                Identified holder = aliased.find(query.getKey()).orElseThrow();
                List<Identified> plainer = query.getValue().withNewNames(aliased).stream()
                        .map(sql -> withText(holder, sql))
                        .toList();
                followed = followed.with(explaining(holder, () -> planner.plainest(holder, plainer)));
            }
            Catalog plain = followed;
            execution.changeCatalog(catalog -> plain);
        }
    }

    /** Gives a table other columns. Each query that reads it must find the columns that it had, by name and with their types. */
    static void replacing(Execution statement, TableDefinition old, Runnable replace) {
        Map<Identified, BoundText> queries = new LinkedHashMap<>();
        StoredQueries before = new StoredQueries(statement.planningContext());
        for (Identified user : Dependencies.readersInOrder(statement.catalog(), old)) {
            queries.put(user, explaining(user, () -> before.bind(user)));
        }
        replace.run();
        queries.forEach((user, text) -> {
            try (Execution execution = statement.withParameters(List.of())) {
                Map<Long, Integer> limits = new HashMap<>(StoredQueries.columnLimits(user));
                limits.put(old.id(), execution.catalog().table(old.id()).nextColumnId());
                List<Identified> candidates = text.withNewNames(statement.catalog()).stream()
                        .map(sql -> StoredQueries.with(user, sql, limits))
                        .toList();
                Identified kept = new StoredQueries(execution.planningContext())
                        .firstLike(text, candidates)
                        .orElseThrow(() -> new AsterismException(
                                SqlState.DEPENDENT_OBJECTS_EXIST,
                                "cannot replace %s because %s needs its columns with their names and types; drop that first"
                                        .formatted(old.describe(), user.describe())));
                execution.changeCatalog(catalog -> catalog.with(kept));
            }
        });
    }

    /** Keeps the queries that read a view from seeing the columns that it is about to gain. */
    public static Catalog beforeAppending(Catalog catalog, ViewDefinition view) {
        Catalog limited = catalog;
        for (Identified user : Dependencies.usersOf(catalog, List.of(view))) {
            if (StoredQueries.isOne(user)) {
                Map<Long, Integer> limits = new HashMap<>(StoredQueries.columnLimits(user));
                limits.putIfAbsent(view.id(), view.columns().size());
                limited = limited.with(StoredQueries.with(user, StoredQueries.text(user), limits));
            }
        }
        return limited;
    }

    /** Drops the queries that a table's loss of its primary key has broken, since they group by it. */
    static void afterLosingKey(Execution statement, TableDefinition table, String key, Cascade cascade) {
        try (Execution execution = statement.withParameters(List.of())) {
            StoredQueries queries = new StoredQueries(execution.planningContext());
            List<Identified> broken = new ArrayList<>();
            for (Identified user : Dependencies.readersInOrder(execution.catalog(), table)) {
                try {
                    queries.bind(user);
                } catch (AsterismException failure) {
                    if (failure.state() != SqlState.GROUPING_ERROR) {
                        throw failure;
                    }
                    cascade.to(key, user.describe());
                    broken.add(user);
                }
            }
            execution.changeCatalog(catalog -> Dependencies.drop(catalog, broken, cascade));
        }
    }

    /** The views and functions whose own queries read a column. */
    static List<Identified> readersOf(Execution execution, TableDefinition table, ColumnDefinition column) {
        StoredQueries queries = new StoredQueries(execution.planningContext());
        return Dependencies.usersOf(execution.catalog(), List.of(table)).stream()
                .filter(user -> StoredQueries.isOne(user)
                        && explaining(user, () -> queries.bind(user)).reads(Dependencies.nameOf(table), column.name()))
                .toList();
    }

    private static boolean keepsNames(Identified old, Identified now) {
        return Dependencies.nameOf(old).equals(Dependencies.nameOf(now))
                && Collections.indexOfSubList(columnNames(now), columnNames(old)) == 0;
    }

    private static List<String> columnNames(Identified named) {
        List<ColumnDefinition> columns = named instanceof TableDefinition table
                ? table.columns()
                : named instanceof ViewDefinition view ? view.columns() : List.of();
        return columns.stream().map(ColumnDefinition::name).toList();
    }

    private static Identified withText(Identified holder, String sql) {
        return StoredQueries.with(holder, sql, StoredQueries.columnLimits(holder));
    }

    private static Identified withSources(Identified holder, Catalog before, Catalog after) {
        if (!(holder instanceof ViewDefinition view)) {
            return holder;
        }
        List<RelationName> sources = view.dependencies().stream()
                .map(name -> before.findRelation(name)
                        .flatMap(old -> after.find(old.id()))
                        .map(Dependencies::nameOf)
                        .orElse(name))
                .toList();
        return view.withText(view.sql(), sources, view.columnLimits());
    }

    private static <T> T explaining(Identified user, Supplier<T> work) {
        try {
            return work.get();
        } catch (AsterismException failure) {
            StoredQueries.requireAboutText(failure);
            throw new AsterismException(
                    SqlState.DEPENDENT_OBJECTS_EXIST,
                    "%s cannot follow the change: %s".formatted(user.describe(), failure.problem()),
                    failure);
        }
    }
}
