package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.limit.Depth;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.limit.Watch;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.schema.Suggestions;
import dev.asterism.planner.syntax.ClaimedTable;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.MergeSource;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Pivot;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Sample;
import dev.asterism.planner.syntax.TableClause;
import dev.asterism.planner.syntax.TableFunctions;
import dev.asterism.planner.syntax.TargetTable;
import dev.asterism.planner.syntax.Unpivot;
import dev.asterism.planner.syntax.UsingAlias;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** Binds {@code FROM}: tables, subqueries, functions and their joins. */
final class FromBinder {

    /** Each join has lists of names of its own, with every column below it. */
    private static final int FIELD_BYTES = 200;

    private final Binding binding;
    private final PlanBuilder plans;
    private final Coercions coercions;
    private final Environment environment;
    private RowMarkers markers = new RowMarkers(null);
    private int tables;

    FromBinder(Binding binding, Environment environment) {
        this.binding = binding;
        this.plans = binding.plans();
        this.coercions = binding.coercions();
        this.environment = environment;
    }

    /** The tables of a query, whose expressions may use their rows as values. */
    FromItem bindFor(SqlSelect select) {
        markers = new RowMarkers(select);
        return bind(select.getFrom());
    }

    FromItem bind(@Nullable SqlNode from) {
        return from == null ? plans.oneRow() : item(from, environment);
    }

    /** Binds one item. If it is lateral, it also sees the items to its left. */
    private FromItem item(SqlNode node, Environment lateral) {
        if (node instanceof SqlJoin join) {
            Limit.JOINED_TABLES.check(++tables + 1L);
            if (tables > Depth.SHALLOW) {
                Watch.needDeepStack();
            }
            FromItem joined = join(join, lateral);
            Watch.hold((long) FIELD_BYTES * joined.width());
            return joined;
        }
        if (node instanceof TableClause clause) {
            return apply(clause, item(clause.table(), lateral), lateral);
        }
        if (node instanceof TargetTable name) {
            return binding.namespace().readTarget(name, binding);
        }
        if (node instanceof SqlIdentifier name) {
            Optional<Environment.WithQuery> with =
                    name.isSimple() ? environment.find(name.getSimple()) : Optional.empty();
            FromItem table = with.isPresent()
                    ? FromItem.of(with.get().use().apply(name), with.get().name(), binding)
                    : binding.namespace().read(name, environment, binding);
            binding.noteRelation(table.fields().size());
            return table;
        }
        TableFunctions functions = FunctionTables.in(node);
        if (functions != null) {
            return new FunctionTables(binding, lateral).bind(functions, null);
        }
        if (node instanceof FunctionCall call) {
            return binding.namespace().readFiles(call, binding);
        }
        return switch (node.getKind()) {
            case AS -> aliased((SqlCall) node, lateral);
            case LATERAL -> FromItem.of(binding.query(((SqlCall) node).operand(0), lateral), null, binding);
            default -> FromItem.of(binding.query(node, environment), null, binding);
        };
    }

    private FromItem apply(TableClause clause, FromItem table, Environment lateral) {
        if (clause instanceof ClaimedTable claimed) {
            return binding.stages().claim(claimed, table, environment);
        }
        if (clause instanceof UsingAlias alias) {
            return withUsingAlias(table, alias);
        }
        if (clause instanceof MergeSource) {
            return plans.extend(table, List.of(Terms.TRUE));
        }
        if (clause instanceof Sample sample) {
            return new SampleBinder(binding, environment, sample).bind(table);
        }
        return clause instanceof Pivot pivot
                ? new PivotBinder(binding, lateral, pivot).bind(table)
                : new UnpivotBinder(binding, lateral, (Unpivot) clause, table).bind();
    }

    private static FromItem withUsingAlias(FromItem join, UsingAlias alias) {
        String name = alias.name.getSimple();
        if (join.ranges().stream().anyMatch(range -> Names.same(range.name(), name))) {
            throw Problems.at(SqlState.DUPLICATE_ALIAS, "table name \"" + name + "\" is given twice", alias);
        }
        Range merged = new Range(null, name, join.fields().subList(0, alias.columnCount), List.of());
        return new FromItem(join.plan(), join.row(), join.fields(), Columns.concat(join.ranges(), List.of(merged)));
    }

    private FromItem aliased(SqlCall call, Environment lateral) {
        String alias = call.<SqlIdentifier>operand(1).getSimple();
        TableFunctions functions = FunctionTables.in(call.operand(0));
        FromItem item = functions == null
                ? item(call.operand(0), lateral)
                : new FunctionTables(binding, lateral).bind(functions, alias);
        List<String> names = SqlIdentifier.simpleNames(call.getOperandList().subList(2, call.operandCount()));
        if (names.size() > item.fields().size()) {
            throw Problems.at(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "%d names are given for the %d columns of \"%s\""
                            .formatted(names.size(), item.fields().size(), alias),
                    call.operand(1).getParserPosition());
        }
        List<Field> fields = new ArrayList<>();
        for (Field field : item.fields()) {
            fields.add(new Field(
                    fields.size() < names.size() ? names.get(fields.size()) : field.name(),
                    field.index(),
                    field.source(),
                    field.computed()));
        }
        List<Integer> key =
                call.operand(0) instanceof SqlIdentifier ? item.ranges().get(0).primaryKey() : List.of();
        List<Field> hidden =
                call.operand(0) instanceof SqlIdentifier ? item.ranges().get(0).hidden() : List.of();
        return item.named(
                fields, new Range(null, alias, fields, key, functions != null && fields.size() == 1).hiding(hidden));
    }

    private FromItem join(SqlJoin join, Environment lateral) {
        JoinType type = join.getJoinType();
        FromItem left = item(join.getLeft(), lateral);
        Scope leftScope = new Scope(binding, left, lateral);
        FromItem right = item(join.getRight(), leftScope.forSubquery());
        boolean asof = type == JoinType.ASOF || type == JoinType.LEFT_ASOF;
        if (asof && leftScope.isReadBySubquery()) {
            throw Problems.unsupported("LATERAL in an ASOF JOIN", join);
        }
        if (type == JoinType.RIGHT || type == JoinType.FULL) {
            if (leftScope.isReadBySubquery()) {
                throw Problems.at(
                        SqlState.INVALID_COLUMN_REFERENCE,
                        "LATERAL cannot read the left side of a " + type + " join",
                        join);
            }
            left = optional(left);
        }
        if (type == JoinType.LEFT || type == JoinType.LEFT_ASOF || type == JoinType.FULL) {
            right = optional(right);
        }
        int offset = left.width();
        List<Field> rightFields =
                right.fields().stream().map(field -> field.shifted(offset)).toList();
        FromItem product = new FromItem(
                new JoinNode(JoinKind.INNER, left.plan(), right.plan(), List.of()),
                Columns.concat(left.row(), right.row()),
                Columns.concat(left.fields(), rightFields),
                ranges(left, right, join));
        ExpressionBinder binder = new ExpressionBinder(binding, new Scope(binding, product, environment), "ON");
        List<Match> matches = matches(join, left.fields(), rightFields);
        Expression condition = join.getConditionType() == JoinConditionType.ON
                ? binder.condition(Objects.requireNonNull(join.getCondition()))
                : Terms.and(IntStream.range(0, matches.size())
                        .mapToObj(i -> matches.get(i)
                                .compare(
                                        asof && i == matches.size() - 1 ? Relation.GREATER_OR_EQUAL : Relation.EQUAL,
                                        binder))
                        .toList());
        boolean isLateral = leftScope.isReadBySubquery();
        FromItem joined = product.over(
                switch (type) {
                    case LEFT -> plans.join(JoinKind.LEFT, left.plan(), right.plan(), condition, isLateral);
                    case RIGHT -> plans.join(JoinKind.LEFT, right.plan(), left.plan(), condition, false);
                    case FULL -> plans.join(JoinKind.FULL, left.plan(), right.plan(), condition, false);
                    case ASOF -> new AsofJoin(plans, left, right, join).plan(JoinKind.INNER, condition);
                    case LEFT_ASOF -> new AsofJoin(plans, left, right, join).plan(JoinKind.LEFT, condition);
                    default -> plans.join(JoinKind.INNER, left.plan(), right.plan(), condition, isLateral);
                });
        return matches.isEmpty() ? joined : merge(joined, matches, type);
    }

    private FromItem optional(FromItem side) {
        binding.refuseWorkTable(side.plan(), "on the optional side of an outer join");
        return plans.padded(markers.mark(side, plans));
    }

    private static List<Range> ranges(FromItem left, FromItem right, SqlJoin join) {
        List<Range> ranges = new ArrayList<>(left.ranges());
        for (Range added : right.ranges()) {
            for (Range other : left.ranges()) {
                boolean schemasDiffer =
                        added.schema() != null && other.schema() != null && !Names.same(added.schema(), other.schema());
                if (Names.same(added.name(), other.name()) && !schemasDiffer) {
                    throw Problems.at(
                            SqlState.DUPLICATE_ALIAS,
                            "table name \"" + added.name() + "\" is given twice",
                            join.getRight());
                }
            }
            ranges.add(added.shifted(left.width()));
        }
        return ranges;
    }

    /** Two columns that {@code USING} or {@code NATURAL} compares. */
    private record Match(Field left, Field right, SqlNode where) {
        Expression compare(Relation relation, ExpressionBinder binder) {
            return new ComparisonBinder(binder)
                    .compare(relation, binder.field(left, where), binder.field(right, where), where);
        }
    }

    private static List<Match> matches(SqlJoin join, List<Field> leftFields, List<Field> rightFields) {
        NameIndex<Field> left = new NameIndex<>(leftFields, Field::name);
        NameIndex<Field> right = new NameIndex<>(rightFields, Field::name);
        Set<String> named = new HashSet<>();
        List<Match> matches = new ArrayList<>();
        if (join.isNatural()) {
            for (Field field : leftFields) {
                if (Scope.only(right, field.name(), join) != null) {
                    matches.add(new Match(
                            shared(left, field.name(), "left", join),
                            shared(right, field.name(), "right", join),
                            join));
                }
            }
        } else if (join.getCondition() instanceof SqlNodeList names) {
            for (SqlNode node : names) {
                String name = ((SqlIdentifier) node).getSimple();
                if (!named.add(Names.key(name))) {
                    throw Problems.at(SqlState.DUPLICATE_COLUMN, "column \"" + name + "\" is in USING twice", node);
                }
                matches.add(new Match(shared(left, name, "left", node), shared(right, name, "right", node), node));
            }
        }
        return matches;
    }

    private static Field shared(NameIndex<Field> fields, String name, String side, SqlNode where) {
        Field field = Scope.only(fields, name, where);
        if (field == null) {
            throw Problems.at(
                            SqlState.UNDEFINED_COLUMN,
                            "column \"%s\" does not exist in the %s table".formatted(name, side),
                            where)
                    .withHint(Suggestions.offerColumn(name, fields.names()));
        }
        return field;
    }

    /** Shows each pair of matched columns as one, ahead of the others. Qualified names still mean each side's own. */
    private FromItem merge(FromItem joined, List<Match> matches, JoinType type) {
        List<Column> row = joined.row();
        Positions<Expression> computed = new Positions<>();
        List<Field> merged = new ArrayList<>();
        Set<Field> matched = new HashSet<>();
        for (Match match : matches) {
            List<Expression> sides =
                    List.of(row.get(match.left().index()), row.get(match.right().index()));
            Expression value = type == JoinType.FULL
                    ? CallBinder.coalesce(coercions, sides, match.where())
                    : coercions.unify(sides, "USING", match.where()).get(type == JoinType.RIGHT ? 1 : 0);
            merged.add(
                    value instanceof Column
                            ? (type == JoinType.RIGHT ? match.right() : match.left())
                            : new Field(match.left().name(), row.size() + computed.place(value), null, true));
            matched.addAll(List.of(match.left(), match.right()));
        }
        joined.fields().stream().filter(field -> !matched.contains(field)).forEach(merged::add);
        FromItem wider = plans.extend(joined, computed);
        return new FromItem(wider.plan(), wider.row(), merged, joined.ranges());
    }
}
