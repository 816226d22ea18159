package dev.asterism.engine.star;

import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.StarDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the query of a flat star: every column of every role, from the joins in their declared order. */
public final class FlatStar {
    private final String name;
    private final StarDefinition star;
    private final Catalog catalog;

    private record Source(String role, ColumnDefinition column) {
        @Override
        public String toString() {
            return role + "." + column.name();
        }
    }

    private FlatStar(String name, StarDefinition star, Catalog catalog) {
        this.name = name;
        this.star = star;
        this.catalog = catalog;
    }

    /** The view that shows a star as one table. Its columns take their comments from the tables'. */
    public static ViewDefinition view(RelationName name, StarDefinition star, Execution execution) {
        FlatStar flat = new FlatStar(name.name(), star, execution.catalog());
        List<Source> sources = flat.sources();
        Statement.Query query = (Statement.Query) execution.planner().parse(flat.query(sources));
        QualifiedName written = new QualifiedName(name.schema(), name.name());
        ViewDefinition view = execution
                .planner()
                .define(
                        new Statement.CreateView(written, false, false, List.of(), query),
                        execution.planningContext(),
                        execution.evaluation().timeZone());
        return view.withStar(star)
                .withColumns(IntStream.range(0, sources.size())
                        .mapToObj(index -> view.columns()
                                .get(index)
                                .withComment(sources.get(index).column().comment()))
                        .toList());
    }

    private List<Source> sources() {
        return Stream.concat(
                        Stream.of(star.factRole()), star.relations().stream().map(StarDefinition.Relation::role))
                .flatMap(role -> table(role).columns().stream().map(column -> new Source(role, column)))
                .toList();
    }

    private String query(List<Source> sources) {
        StringBuilder query = new StringBuilder("SELECT ")
                .append(outputs(sources))
                .append(" FROM ")
                .append(range(star.factRole()));
        for (StarDefinition.Relation relation : star.relations()) {
            query.append(relation.outer() ? " LEFT JOIN " : " JOIN ")
                    .append(range(relation.role()))
                    .append(" ON ")
                    .append(IntStream.range(0, relation.columnIds().size())
                            .mapToObj(key -> equality(relation, key))
                            .collect(Collectors.joining(" AND ")));
        }
        return query.toString();
    }

    /**
     * A name that repeats takes its role as a prefix. So does a name that another column has then come to have, as
     * {@code sale.store_id} does when {@code store.id} is prefixed.
     */
    private static List<String> labels(List<Source> sources) {
        List<String> labels =
                sources.stream().map(source -> source.column().name()).toList();
        while (true) {
            Map<String, Long> uses =
                    labels.stream().collect(Collectors.groupingBy(Catalog::fold, Collectors.counting()));
            List<String> next = new ArrayList<>();
            for (Source source : sources) {
                String label = labels.get(next.size());
                next.add(
                        uses.getOrDefault(Catalog.fold(label), 0L) > 1
                                ? source.role() + "_" + source.column().name()
                                : label);
            }
            if (next.equals(labels)) {
                return labels;
            }
            labels = next;
        }
    }

    private String outputs(List<Source> sources) {
        List<String> labels = labels(sources);
        Map<String, Source> taken = new HashMap<>();
        List<String> outputs = new ArrayList<>();
        for (Source source : sources) {
            String label = labels.get(outputs.size());
            Source rival = taken.put(Catalog.fold(label), source);
            if (rival != null) {
                throw new AsterismException(
                        SqlState.DUPLICATE_COLUMN,
                        "%s and %s would both be column \"%s\" of star schema \"%s\"; give a role another name with AS"
                                .formatted(rival, source, label, name));
            }
            outputs.add(column(source.role(), source.column().id()) + " AS " + quote(label));
        }
        return String.join(", ", outputs);
    }

    /** Compared as a CHAR, a VARCHAR key would not be unique, since 'a' and 'a ' would both match. */
    private String equality(StarDefinition.Relation relation, int key) {
        int fromId = relation.parentColumnIds().get(key);
        int toId = relation.columnIds().get(key);
        boolean pads = table(relation.parentRole()).column(fromId).type().kind() == TypeKind.CHAR
                && table(relation.role()).column(toId).type().kind() == TypeKind.VARCHAR;
        String from = column(relation.parentRole(), fromId);
        return (pads ? "CAST(" + from + " AS VARCHAR)" : from) + " = " + column(relation.role(), toId);
    }

    private String range(String role) {
        return quote(table(role).schema()) + "." + quote(table(role).name()) + " AS " + quote(role);
    }

    private String column(String role, int columnId) {
        return quote(role) + "." + quote(table(role).column(columnId).name());
    }

    private TableDefinition table(String role) {
        return catalog.table(star.tableId(role));
    }

    private static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
