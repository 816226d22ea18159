package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.schema.Suggestions;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The row that an expression reads, and the names of its fields. A subquery reads that row as the expression does. */
final class Scope {
    private final Binding binding;
    private final FromItem from;
    private final Environment environment;
    private final IdentityHashMap<SqlNode, Expression> computed = new IdentityHashMap<>();
    private final IdentityHashMap<List<Field>, NameIndex<Field>> indexes = new IdentityHashMap<>();
    private boolean acceptsAggregates;
    private @Nullable Groups groups;
    private boolean readBySubquery;

    Scope(Binding binding, FromItem from, Environment environment) {
        this.binding = binding;
        this.from = from;
        this.environment = environment;
    }

    /** A scope with no fields. */
    static Scope empty(Binding binding, Environment environment) {
        return new Scope(binding, binding.plans().oneRow(), environment);
    }

    FromItem from() {
        return from;
    }

    /** What a subquery in this scope sees. */
    Environment forSubquery() {
        return environment.inside(this);
    }

    @Nullable
    Scope outer() {
        return environment.outer();
    }

    /** Lets subqueries have aggregates of this scope's rows. */
    void acceptAggregates() {
        acceptsAggregates = true;
    }

    /** An aggregate of this scope's rows, as a subquery sees it; null where none is allowed. */
    @Nullable
    Expression aggregateForSubquery(FunctionCall call) {
        Column field = groups == null ? null : groups.find(call);
        if (field == null && acceptsAggregates) {
            throw new AggregateInSubquery(this, call);
        }
        return field;
    }

    /** From here on, expressions are over groups of this scope's rows. */
    void group(Groups groups) {
        this.groups = groups;
    }

    @Nullable
    Groups groups() {
        return groups;
    }

    /** Notes that a relation below has computed an expression. */
    void precompute(SqlNode expression, Expression value) {
        computed.put(expression, value);
    }

    @Nullable
    Expression precomputed(SqlNode expression) {
        return computed.get(expression);
    }

    Column reference(int index) {
        return from.row().get(index);
    }

    /** Whether a reference is to this scope's row or its groups, and not to an enclosing query's. */
    boolean has(Column reference) {
        return from.row().contains(reference) || (groups != null && groups.has(reference));
    }

    /** The field of this scope that a name means; null if there is none. */
    @Nullable
    Field find(SqlIdentifier name) {
        Field field = search(name);
        if (field != null) {
            binding.mention(mentions -> mentions.columns.put(name, field));
        }
        return field;
    }

    /** Notes the fields that a star stands for. */
    List<Field> listed(SqlIdentifier star, List<Field> fields) {
        binding.mention(mentions -> mentions.stars.put(star, new Mentions.Star(fields, from.ranges())));
        return fields;
    }

    private @Nullable Field search(SqlIdentifier name) {
        if (name.isStar()) {
            return null;
        }
        String column = Names.last(name);
        if (name.isSimple()) {
            Field field = only(index(from.fields()), column, name);
            field = field != null ? field : functionValue(column);
            return field != null ? field : hidden(from.ranges(), name);
        }
        Range range = range(name);
        Field field = range == null ? null : only(index(range.fields()), column, name);
        field = field != null || range == null ? field : hidden(List.of(range), name);
        if (range != null && field == null) {
            throw unknownColumn(name, range.fields().stream().map(Field::name).toList());
        }
        return field;
    }

    private static @Nullable Field hidden(List<Range> ranges, SqlIdentifier name) {
        List<Field> hidden =
                ranges.stream().flatMap(range -> range.hidden().stream()).toList();
        return only(new NameIndex<>(hidden, Field::name), Names.last(name), name);
    }

    private @Nullable Field functionValue(String name) {
        return from.ranges().stream()
                .filter(range -> range.isValue() && Names.same(range.name(), name))
                .map(range -> new Field(range.name(), range.fields().get(0).index(), null))
                .findFirst()
                .orElse(null);
    }

    /** The range that qualifies a column's name or a star. */
    @Nullable
    Range range(SqlIdentifier name) {
        List<String> qualifier = name.names.subList(0, name.names.size() - 1);
        Range found = null;
        for (Range range : from.ranges()) {
            if (range.answersTo(qualifier)) {
                if (found != null) {
                    throw Problems.at(
                            SqlState.AMBIGUOUS_ALIAS, "table name \"" + range.name() + "\" is ambiguous", name);
                }
                found = range;
                String schema = range.schema();
                if (schema != null) {
                    binding.mention(mentions -> mentions.qualifiers.put(name, new RelationName(schema, range.name())));
                }
            }
        }
        return found;
    }

    /** The field of an enclosing query that a name means; null if there is none. */
    @Nullable
    Expression findOutside(SqlIdentifier name) {
        for (Scope scope = environment.outer(); scope != null; scope = scope.environment.outer()) {
            Field field = scope.find(name);
            if (field != null) {
                return scope.fieldForSubquery(field, name);
            }
        }
        return null;
    }

    /** A field of this scope, as a subquery sees it. */
    Expression fieldForSubquery(Field field, SqlIdentifier name) {
        binding.noteUse(field);
        readBySubquery = true;
        Column reference = reference(field.index());
        return groups == null ? reference : groups.rewrite(groups.noteUse(reference, name.toString(), name));
    }

    boolean isReadBySubquery() {
        return readBySubquery;
    }

    /** The failure for a name that means nothing here or outside. */
    AsterismException unresolved(SqlIdentifier name) {
        List<String> columns = new ArrayList<>();
        List<String> tables = new ArrayList<>();
        for (Scope scope = this; scope != null; scope = scope.outer()) {
            scope.from.fields().forEach(field -> columns.add(field.name()));
            scope.from.ranges().forEach(range -> tables.add(range.name()));
        }
        if (name.names.size() == 1) {
            return unknownColumn(name, columns);
        }
        // A flat star has no tables within it, but a role may be the prefix of a column.
        String table = name.names.get(name.names.size() - 2);
        String flat = table + "_" + Names.last(name);
        List<String> prefixed =
                columns.stream().filter(column -> Names.same(column, flat)).toList();
        return Problems.at(
                        SqlState.UNDEFINED_TABLE, "no table \"" + name.skipLast(1) + "\" can be seen from here", name)
                .withHint(
                        prefixed.isEmpty()
                                ? Suggestions.offer(
                                        table,
                                        tables.stream()
                                                .filter(other -> !Names.same(other, table))
                                                .toList())
                                : Suggestions.offer(prefixed));
    }

    private static AsterismException unknownColumn(SqlIdentifier name, List<String> known) {
        return Problems.at(SqlState.UNDEFINED_COLUMN, "column \"" + name + "\" does not exist", name)
                .withHint(Suggestions.offerColumn(Names.last(name), known));
    }

    private NameIndex<Field> index(List<Field> fields) {
        return indexes.computeIfAbsent(fields, first -> new NameIndex<>(fields, Field::name));
    }

    static @Nullable Field only(NameIndex<Field> fields, String name, SqlNode where) {
        List<Field> found = fields.find(name);
        if (found.size() > 1) {
            throw Problems.at(SqlState.AMBIGUOUS_COLUMN, "column \"" + name + "\" is ambiguous", where);
        }
        return found.isEmpty() ? null : found.get(0);
    }
}
