package dev.asterism.planner.rollup;

import com.google.common.hash.Hashing;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.explain.ExpressionPrinter;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.scalar.Nulls;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import dev.asterism.storage.vector.KeyForm;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a rollup holds: for each group of some joined tables' rows, its keys and then its measures. The channel of a column
 * in an expression is its place among {@code columns}.
 *
 * @param conditions those of the inner joins too
 * @param measures {@link Measure#ROWS} first
 * @param notNull the channels that are never NULL in a row that is summed
 */
public record RollupShape(
        List<Table> tables,
        List<Source> columns,
        List<Expression> conditions,
        List<Expression> keys,
        List<Measure> measures,
        BitSet notNull) {
    /**
     * One use of a table.
     *
     * @param on the conditions of its left join; none if the join is inner
     * @param reference how its row is found, if keys prove that there is at most one
     */
    public record Table(
            TableDefinition definition,
            boolean isOptional,
            List<Expression> on,
            @Nullable Reference reference) {
        public long id() {
            return definition.id();
        }
    }

    /** A column of the table at some place. */
    public record Source(int table, ColumnDefinition column) {}

    /** The equalities by which a table's rows are found from those of the one before it on the way from the fact. */
    public record Link(int table, int parent, List<JoinCondition.Key> keys) {}

    public Set<Long> tableIds() {
        return tables.stream().map(Table::id).collect(Collectors.toSet());
    }

    public BitSet channelsOf(int table) {
        BitSet channels = new BitSet();
        IntStream.range(0, columns.size())
                .filter(channel -> columns.get(channel).table() == table)
                .forEach(channels::set);
        return channels;
    }

    public List<Column> channels() {
        return IntStream.range(0, columns.size())
                .mapToObj(channel ->
                        new Column(channel, columns.get(channel).column().type()))
                .toList();
    }

    Stream<Expression> expressions() {
        return Stream.of(
                        tables.stream().flatMap(table -> table.on().stream()),
                        conditions.stream(),
                        keys.stream(),
                        measures.stream().map(Measure::argument))
                .flatMap(Function.identity());
    }

    /** Whether its rows may differ from one time zone to another. */
    public boolean readsZone() {
        return expressions().anyMatch(Evaluators::dependsOnContext);
    }

    /** A digest of all that decides its rows. Names and constraints do not. */
    public String fingerprint(ZoneId zone) {
        List<Object> parts = List.of(
                tables.stream()
                        .map(table -> List.of(
                                table.id(), table.isOptional(), table.on().size()))
                        .toList(),
                columns.stream()
                        .map(source -> List.of(source.table(), source.column().id()))
                        .toList(),
                keys.size(),
                measures.stream().map(Measure::kind).toList(),
                expressions().map(RollupShape::spelledOut).toList(),
                readsZone() ? zone : "");
        return Hashing.sha256()
                .hashString(parts.toString(), StandardCharsets.UTF_8)
                .toString();
    }

    /** An expression with what its own text lacks: each literal's whole value, and each enum's labels. */
    private static List<Object> spelledOut(Expression expression) {
        List<Expression> operands = expression.operands();
        DataType type = expression.type();
        String text = expression instanceof Expression.Literal literal && literal.value() != null
                ? ValueFormatter.of(type, ZoneOffset.UTC).format(literal.value())
                : expression
                        .withOperands(Collections.nCopies(operands.size(), Terms.TRUE))
                        .toString();
        return List.of(
                text.length(),
                text,
                type,
                ArrayType.elementOf(type) instanceof EnumType labelled ? labelled.labels() : "",
                operands.stream().map(RollupShape::spelledOut).toList());
    }

    /** The columns of its rows, as those of a table that is sorted by the keys. */
    public TableDefinition asTable(long id, RelationName name) {
        ExpressionPrinter printer = printer();
        List<ColumnDefinition> stored = new ArrayList<>();
        List<Integer> order = new ArrayList<>();
        for (Expression key : keys) {
            if (KeyForm.isPlain(key.type())) {
                order.add(stored.size());
            }
            stored.add(new ColumnDefinition(stored.size(), printer.name(key), key.type(), true, null, null));
        }
        for (Measure measure : measures) {
            stored.add(new ColumnDefinition(
                    stored.size(), printer.print(measure.call()), measure.type(), true, null, null));
        }
        return new TableDefinition(
                id, name.schema(), name.name(), stored, List.of(), List.of(), List.of(), null, 0, order);
    }

    ExpressionPrinter printer() {
        return new ExpressionPrinter(
                columns.stream().map(source -> source.column().name()).toList());
    }

    /** The place of the largest inner table. A rollup's rows are the same whichever is taken for the fact. */
    public int fact(Snapshot snapshot) {
        return IntStream.range(0, tables.size())
                .filter(place -> !tables.get(place).isOptional())
                .boxed()
                .max(Comparator.comparingLong(
                        place -> snapshot.data(tables.get(place).id()).rowCount()))
                .orElseThrow();
    }

    /** A link for every table but the fact, which is an inner one. A parent comes before its children. */
    public List<Link> linksFrom(int fact) {
        List<Integer> reached = new ArrayList<>(List.of(fact));
        List<Link> links = new ArrayList<>();
        for (int next = 0; next < reached.size(); next++) {
            int parent = reached.get(next);
            for (int table = 0; table < tables.size(); table++) {
                List<JoinCondition.Key> keys = reached.contains(table) ? List.of() : equalities(parent, table);
                if (!keys.isEmpty()) {
                    reached.add(table);
                    links.add(new Link(table, parent, keys));
                }
            }
        }
        for (int table = 0; table < tables.size(); table++) {
            if (!reached.contains(table)) {
                throw new Mismatch("no equality joins %s to the other tables"
                        .formatted(tables.get(table).definition().name()));
            }
        }
        return links;
    }

    /** The equalities that hold between two rows whenever both are in a joined row, and never when the parent's is absent. */
    private List<JoinCondition.Key> equalities(int parent, int child) {
        Table table = tables.get(child);
        boolean parentIsOptional = tables.get(parent).isOptional();
        if (parentIsOptional && !table.isOptional()) {
            return List.of();
        }
        BitSet ofParent = channelsOf(parent);
        return JoinCondition.of(table.isOptional() ? table.on() : conditions, ofParent, channelsOf(child))
                .keys()
                .stream()
                .filter(key -> !key.nullsMatch() && (!parentIsOptional || Nulls.rejects(key.condition(), ofParent)))
                .toList();
    }
}
