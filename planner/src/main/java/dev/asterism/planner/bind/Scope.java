package dev.asterism.planner.bind;

import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The row that an expression reads, and the names of its fields. A subquery reads that row through a correlation
 * variable, which the relation that evaluates the subquery must then declare.
 */
final class Scope {
    private final Binding binding;
    private final FromItem from;
    private final Environment environment;
    private final IdentityHashMap<SqlNode, RexNode> computed = new IdentityHashMap<>();
    private final IdentityHashMap<List<Field>, NameIndex<Field>> indexes = new IdentityHashMap<>();
    private boolean acceptsAggregates;
    private @Nullable Groups groups;
    private @Nullable RexCorrelVariable variable;
    private ImmutableBitSet correlatedFields = ImmutableBitSet.of();

    Scope(Binding binding, FromItem from, Environment environment) {
        this.binding = binding;
        this.from = from;
        this.environment = environment;
    }

    /** A scope with no fields. */
    static Scope empty(Binding binding, Environment environment) {
        return new Scope(binding, new FromItem(binding.rels().oneRow(), List.of(), List.of()), environment);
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
    RexNode aggregateForSubquery(FunctionCall call) {
        Integer field = groups == null ? null : groups.fieldOf(call);
        if (field == null && acceptsAggregates) {
            throw new AggregateInSubquery(this, call);
        }
        return field == null ? null : correlate(field);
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
    void precompute(SqlNode expression, RexNode value) {
        computed.put(expression, value);
    }

    @Nullable
    RexNode precomputed(SqlNode expression) {
        return computed.get(expression);
    }

    RexInputRef reference(int index) {
        return RexInputRef.of(index, from.rel().getRowType());
    }

    /** The field of this scope that a name means; null if there is none. */
    @Nullable
    Field find(SqlIdentifier name) {
        if (name.isStar()) {
            return null;
        }
        String column = name.names.get(name.names.size() - 1);
        if (name.isSimple()) {
            return only(index(from.fields()), column, name);
        }
        Range range = range(name);
        Field field = range == null ? null : only(index(range.fields()), column, name);
        if (range != null && field == null) {
            throw unknownColumn(name);
        }
        return field;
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
            }
        }
        return found;
    }

    /** The field of an enclosing query that a name means; null if there is none. */
    @Nullable
    RexNode findOutside(SqlIdentifier name) {
        for (Scope scope = environment.outer(); scope != null; scope = scope.environment.outer()) {
            Field field = scope.find(name);
            if (field != null) {
                binding.noteUse(field);
                return scope.correlate(scope.groups == null ? field.index() : scope.groups.keyOf(field.index(), name));
            }
        }
        return null;
    }

    /** A field of the row being evaluated, as a subquery sees it. */
    RexNode correlate(int index) {
        if (variable == null) {
            variable = binding.rels().newVariable(groups == null ? from.rel() : groups.rel());
        }
        correlatedFields = correlatedFields.set(index);
        return binding.rels().builder().makeFieldAccess(variable, index);
    }

    ImmutableBitSet correlatedFields() {
        return correlatedFields;
    }

    /** The variable that subqueries have used since the last call, if they have. */
    Set<CorrelationId> takeVariables() {
        Set<CorrelationId> used = variable == null ? Set.of() : Set.of(variable.id);
        variable = null;
        correlatedFields = ImmutableBitSet.of();
        return used;
    }

    /** The failure for a name that means nothing here or outside. */
    AsterismException unresolved(SqlIdentifier name) {
        return name.names.size() == 1
                ? unknownColumn(name)
                : Problems.at(
                        SqlState.UNDEFINED_TABLE, "no table \"" + name.skipLast(1) + "\" can be seen from here", name);
    }

    private static AsterismException unknownColumn(SqlIdentifier name) {
        return Problems.at(SqlState.UNDEFINED_COLUMN, "column \"" + name + "\" does not exist", name);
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
