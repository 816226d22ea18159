package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.scalar.Conditions;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.planner.syntax.WriteClauses;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Binds what is evaluated for one row of a table at a time, outside any plan, and so can have no subquery. */
public final class RowBinder {
    private final Binding binding;
    private final TableDefinition table;
    private final FromItem row;

    /** A binder in which the table has its own name. */
    public RowBinder(Binding binding, TableDefinition table) {
        this.binding = binding;
        this.table = table;
        this.row =
                Namespace.item(channels(1), new RelationName(table.schema(), table.name()), table.columns(), List.of());
    }

    /** Rows of the table side by side, in which each field reads the channel of its position. */
    private FromItem channels(int rows) {
        List<Column> references = new ArrayList<>();
        for (int i = 0; i < rows; i++) {
            for (ColumnDefinition column : table.columns()) {
                references.add(
                        binding.references().to(new Column(references.size(), column.type()), column.nullable()));
            }
        }
        FromItem none = binding.plans().oneRow();
        return none.over(none.plan(), references);
    }

    /** The stored text of a check or of an index's condition. */
    public Expression condition(String sql, String clause) {
        return binding.plans().finish(binder(row, clause).condition(binding.storedExpression(sql, clause)));
    }

    /** The value of a generated column, in its type. */
    public Expression generated(ColumnDefinition column) {
        String clause = "a generated column";
        SqlNode value = binding.storedExpression(Objects.requireNonNull(column.generatedSql()), clause);
        return binding.plans()
                .finish(binding.coercions().assign(binder(row, clause).bind(value), column, value));
    }

    /** A column's value in its new type: by assignment, of the old value or of the expression of {@code USING}. */
    public Expression conversion(ColumnDefinition target, @Nullable String usingSql) {
        SqlNode value = binding.storedExpression(usingSql == null ? Names.quote(target.name()) : usingSql, "USING");
        Expression bound = binder(row, "USING").bind(value);
        if (!binding.coercions().isUntyped(bound) && !TypeRules.canAssign(bound.type(), target.type())) {
            throw new AsterismException(
                    SqlState.DATATYPE_MISMATCH,
                    "column \"%s\" needs a cast from %s to %s in USING"
                            .formatted(target.name(), bound.type(), target.type()));
        }
        return binding.plans().finish(binding.coercions().assign(bound, target, value));
    }

    /** {@code RETURNING}, as a projection of the table's row and what is carried after it. A bare name is the table's column if it has one. */
    public BoundQuery returning(WriteClauses clauses, CarriedValues carried) {
        binding.namespace().access().watchingTarget(row);
        clauses.returning().forEach(item -> Trees.refuseSubquery(item, "RETURNING"));
        FromItem all = carried.beside(named(clauses.target()));
        List<Field> unhidden = all.fields().stream()
                .filter(field -> field.index() < row.width()
                        || table.findColumn(field.name()).isEmpty())
                .toList();
        ExpressionBinder binder = binder(new FromItem(all.plan(), all.row(), unhidden, all.ranges()), "RETURNING");
        carried.offerTo(binder.scope());
        List<SelectList.Item> items = clauses.returning().stream()
                .flatMap(item -> new SelectList(
                                List.of(item),
                                Trees.isStar(item) ? binder(all, "RETURNING").scope() : binder.scope())
                        .items().stream())
                .toList();
        List<Expression> values = new ArrayList<>();
        List<BoundQuery.Column> columns = new ArrayList<>();
        for (SelectList.Item item : items) {
            Expression value = item.operand(binder);
            boolean typeless = value.type().kind() == TypeKind.NULL;
            values.add(typeless ? binding.coercions().coerce(value, DataType.VARCHAR, item.expression()) : value);
            Field column = item.column(binder.scope());
            columns.add(new BoundQuery.Column(
                    item.label(),
                    column == null ? null : column.source(),
                    false,
                    binding.references().isNullable(value),
                    item.isComputed(binder.scope())));
        }
        return new BoundQuery(
                new Projection(
                        row.plan(), values.stream().map(binding.plans()::finish).toList()),
                columns);
    }

    public WriteExec.OnConflict conflict(SqlNode target, WriteClauses.Conflict conflict, CarriedValues carried) {
        List<String> keys = (conflict.action().kind() == null
                        ? arbiters(target, conflict)
                        : updatingArbiters(target, conflict))
                .stream().map(KeyDefinition::name).toList();
        AccessRecorder access = binding.namespace().access();
        access.watchingTarget(row);
        if (!conflict.columns().isEmpty() || conflict.constraint() != null) {
            arbiters(target, conflict).forEach(key -> access.readTarget(key.columnIds()));
        }
        WriteClauses.Action action = conflict.action();
        if (action.kind() == null) {
            return new WriteExec.OnConflict(keys, List.of(), null);
        }
        FromItem stored = named(target);
        Range proposed = new Range(null, "excluded", row.fields(), List.of()).shifted(row.width());

        ExpressionBinder binder =
                binder(channels(2).named(stored.fields(), stored.ranges().get(0), proposed), "ON CONFLICT");
        carried.offerTo(binder.scope());
        SqlNode condition = action.condition();
        return new WriteExec.OnConflict(
                keys,
                NewRows.of(table, action, List.copyOf(row.row()), binder).stream()
                        .map(binding.plans()::finish)
                        .toList(),
                condition == null ? null : binding.plans().finish(binder.condition(condition)));
    }

    List<KeyDefinition> updatingArbiters(SqlNode target, WriteClauses.Conflict conflict) {
        if (conflict.columns().isEmpty() && conflict.constraint() == null) {
            throw Problems.syntax("ON CONFLICT DO UPDATE needs the columns or the name of a key", conflict.position());
        }
        return arbiters(target, conflict);
    }

    private List<KeyDefinition> arbiters(SqlNode target, WriteClauses.Conflict conflict) {
        List<KeyDefinition> unique = table.keys().stream()
                .filter(key -> key.rejectsDuplicates() || key.isPartlyUnique())
                .toList();
        SqlIdentifier constraint = conflict.constraint();
        if (constraint != null) {
            return List.of(unique.stream()
                    .filter(key -> key.rejectsDuplicates() && Names.same(key.name(), constraint.getSimple()))
                    .findFirst()
                    .orElseThrow(() -> Problems.at(
                            SqlState.UNDEFINED_OBJECT,
                            "table \"%s\" has no enforced key \"%s\"".formatted(table.name(), constraint),
                            constraint)));
        }
        if (conflict.columns().isEmpty()) {
            return unique;
        }
        Set<Integer> ids = conflict.columns().stream()
                .map(name -> table.columns()
                        .get(NewRows.position(table, (SqlIdentifier) name))
                        .id())
                .collect(Collectors.toSet());
        List<KeyDefinition> matching = unique.stream()
                .filter(key -> ids.equals(Set.copyOf(key.columnIds())) && covers(target, conflict.where(), key))
                .toList();
        if (matching.isEmpty()) {
            throw Problems.at(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "no enforced unique key has the columns of ON CONFLICT, or its WHERE lacks the condition of a partial one",
                    conflict.position());
        }
        return matching;
    }

    /** Whether the WHERE of a conflict's target has every part of a key's condition, if that has one. */
    private boolean covers(SqlNode target, @Nullable SqlNode where, KeyDefinition key) {
        KeyDefinition.Partial partial = key.partial();
        if (partial == null || where == null) {
            return partial == null;
        }
        Trees.refuseSubquery(where, "ON CONFLICT");
        Expression given =
                binding.plans().finish(binder(named(target), "ON CONFLICT").condition(where));
        return Conditions.split(plain(given))
                .containsAll(Conditions.split(plain(condition(partial.sql(), "ON CONFLICT"))));
    }

    /** Drops what two spellings of one condition differ in: {@code = TRUE}, and the offset that a stored literal was given. */
    private static Expression plain(Expression value) {
        if (value instanceof Expression.Comparison test
                && test.relation() == Relation.EQUAL
                && test.right() instanceof Expression.Literal literal
                && literal.value() instanceof Boolean wanted) {
            return wanted ? plain(test.left()) : new Expression.Not(plain(test.left()));
        }
        if (value instanceof Expression.Cast cast
                && cast.type().kind() == TypeKind.TIMESTAMP_TZ
                && cast.operand() instanceof Expression.Literal literal
                && literal.value() instanceof String text) {
            return new Expression.Literal(
                    ValueParser.of(cast.type(), ZoneOffset.UTC)
                            .parse(text.replaceFirst("(?<=:\\d\\d)[-+][\\d:]+$", "")),
                    cast.type());
        }
        return value.withOperands(
                value.operands().stream().map(RowBinder::plain).toList());
    }

    private FromItem named(SqlNode target) {
        if (!(target instanceof SqlCall aliased)) {
            return row;
        }
        Range range = new Range(null, aliased.<SqlIdentifier>operand(1).getSimple(), row.fields(), List.of());
        return row.named(row.fields(), range);
    }

    private ExpressionBinder binder(FromItem from, String clause) {
        return new ExpressionBinder(binding, new Scope(binding, from, Environment.EMPTY), clause);
    }
}
