package dev.asterism.planner.bind;

import dev.asterism.planner.limit.Depth;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.limit.Watch;
import dev.asterism.planner.schema.FileRelations;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.TargetTable;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Binds {@code FROM}: tables, subqueries, series and their joins. */
final class FromBinder {

    /** Each join has a row type of its own, with every column below it. */
    private static final int FIELD_BYTES = 200;

    private final Binding binding;
    private final Rels rels;
    private final Coercions coercions;
    private final Environment environment;
    private int tables;

    FromBinder(Binding binding, Environment environment) {
        this.binding = binding;
        this.rels = binding.rels();
        this.coercions = binding.coercions();
        this.environment = environment;
    }

    FromItem bind(@Nullable SqlNode from) {
        return from == null ? new FromItem(rels.oneRow(), List.of(), List.of()) : item(from, environment);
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
        if (node instanceof TargetTable name) {
            return binding.namespace().readTarget(name, binding);
        }
        if (node instanceof SqlIdentifier name) {
            Optional<Environment.WithQuery> with =
                    name.isSimple() ? environment.find(name.getSimple()) : Optional.empty();
            FromItem table = with.isPresent()
                    ? FromItem.of(with.get().use().apply(name), with.get().name())
                    : binding.namespace().read(name, binding);
            binding.noteRelation(table.fields().size());
            return table;
        }
        if (node instanceof FunctionCall call) {
            return FileRelations.isFunction(call.name())
                    ? binding.namespace().readFiles(call, binding)
                    : FromItem.of(function(call, lateral), call.name());
        }
        return switch (node.getKind()) {
            case AS -> aliased((SqlCall) node, lateral);
            case LATERAL -> FromItem.of(binding.query(((SqlCall) node).operand(0), lateral), null);
            default -> FromItem.of(binding.query(node, environment), null);
        };
    }

    private FromItem aliased(SqlCall call, Environment lateral) {
        FromItem item = item(call.operand(0), lateral);
        String alias = call.<SqlIdentifier>operand(1).getSimple();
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
            String unnamed =
                    call.operand(0) instanceof FunctionCall function && !FileRelations.isFunction(function.name())
                            ? alias
                            : field.name();
            fields.add(new Field(
                    fields.size() < names.size() ? names.get(fields.size()) : unnamed, field.index(), field.source()));
        }
        List<Integer> key =
                call.operand(0) instanceof SqlIdentifier ? item.ranges().get(0).primaryKey() : List.of();
        return new FromItem(item.rel(), fields, List.of(new Range(null, alias, fields, key)));
    }

    private BoundQuery function(FunctionCall call, Environment lateral) {
        Scope scope = Scope.empty(binding, lateral);
        ExpressionBinder binder = new ExpressionBinder(binding, scope, "FROM");
        RelNode rel;
        if (call.name().equals(SeriesCalls.NAME)) {
            RelNode series = SeriesCalls.expand(scope.from().rel(), call, binder);
            rel = rels.project(
                    series,
                    List.of(RexInputRef.of(series.getRowType().getFieldCount() - 1, series.getRowType())),
                    Set.of());
        } else {
            rel = rels.project(scope.from().rel(), List.of(binder.bind(call)), Set.of());
        }
        return new BoundQuery(rel, List.of(BoundQuery.Column.named(call.name())));
    }

    private FromItem join(SqlJoin join, Environment lateral) {
        FromItem left = item(join.getLeft(), lateral);
        Scope leftScope = new Scope(binding, left, lateral);
        FromItem right = item(join.getRight(), leftScope.forSubquery());
        int offset = left.width();
        List<Field> rightFields =
                right.fields().stream().map(field -> field.shifted(offset)).toList();
        List<Field> fields =
                Stream.concat(left.fields().stream(), rightFields.stream()).toList();
        List<Range> ranges = ranges(left, right, join);

        // The condition sees both rows before any is padded with NULLs.
        RelNode product = rels.join(
                left.rel(), right.rel(), JoinRelType.INNER, coercions.literal(true, DataType.BOOLEAN), Set.of());
        Scope scope = new Scope(binding, new FromItem(product, fields, ranges), environment);
        ExpressionBinder binder = new ExpressionBinder(binding, scope, "ON");
        List<Match> matches = matches(join, left.fields(), rightFields);
        RexNode condition = coercions.literal(true, DataType.BOOLEAN);
        if (join.getConditionType() == JoinConditionType.ON) {
            condition = binder.condition(Objects.requireNonNull(join.getCondition()));
        } else if (!matches.isEmpty()) {
            condition = coercions.connect(
                    SqlStdOperatorTable.AND,
                    matches.stream().map(match -> match.equality(binder)).toList());
        }
        JoinRelType type = type(join);
        RelNode rel = leftScope.correlatedFields().isEmpty()
                ? rels.join(left.rel(), right.rel(), type, condition, scope.takeVariables())
                : correlate(leftScope, right.rel(), condition, scope.takeVariables(), join);
        FromItem joined = new FromItem(rel, fields, ranges);
        return matches.isEmpty() ? joined : merge(joined, matches, type);
    }

    private static JoinRelType type(SqlJoin join) {
        return switch (join.getJoinType()) {
            case LEFT -> JoinRelType.LEFT;
            case RIGHT -> JoinRelType.RIGHT;
            case FULL -> JoinRelType.FULL;
            default -> JoinRelType.INNER;
        };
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

    /** A join whose right side reads the left's row. */
    private RelNode correlate(
            Scope left, RelNode right, RexNode condition, Set<CorrelationId> variables, SqlJoin join) {
        JoinRelType type = type(join);
        if (type.generatesNullsOnLeft()) {
            throw Problems.at(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "LATERAL cannot read the left side of a " + type + " join",
                    join);
        }
        if (type == JoinRelType.LEFT && !variables.isEmpty()) {
            throw Problems.unsupported("a correlated subquery in ON of LEFT JOIN LATERAL", join.getParserPosition());
        }
        RelNode matching = right;
        if (type == JoinRelType.LEFT && !condition.isAlwaysTrue()) {
            int offset = left.from().width();
            RexShuttle overRightRow = new RexShuttle() {
                @Override
                public RexNode visitInputRef(RexInputRef field) {
                    return field.getIndex() < offset
                            ? left.correlate(field.getIndex())
                            : new RexInputRef(field.getIndex() - offset, field.getType());
                }
            };
            matching = rels.filter(right, condition.accept(overRightRow), Set.of());
        }
        ImmutableBitSet required = left.correlatedFields();
        RelNode rel = LogicalCorrelate.create(
                left.from().rel(),
                matching,
                List.of(),
                left.takeVariables().iterator().next(),
                required,
                type);
        return type == JoinRelType.LEFT || condition.isAlwaysTrue() ? rel : rels.filter(rel, condition, variables);
    }

    /** Two columns that {@code USING} or {@code NATURAL} equates. */
    private record Match(Field left, Field right, SqlNode where) {
        RexNode equality(ExpressionBinder binder) {
            return new ComparisonBinder(binder)
                    .compare(SqlStdOperatorTable.EQUALS, binder.field(left, where), binder.field(right, where), where);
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
                    where);
        }
        return field;
    }

    /** Shows each pair of matched columns as one, ahead of the others. Qualified names still mean each side's own. */
    private FromItem merge(FromItem joined, List<Match> matches, JoinRelType type) {
        List<RexNode> row = Rels.fields(joined.rel());
        Positions<RexNode> computed = new Positions<>();
        List<Field> merged = new ArrayList<>();
        Set<Field> matched = new HashSet<>();
        for (Match match : matches) {
            List<RexNode> sides =
                    List.of(row.get(match.left().index()), row.get(match.right().index()));
            RexNode value = type == JoinRelType.FULL
                    ? CallBinder.coalesce(coercions, sides, match.where())
                    : coercions.unify(sides, "USING", match.where()).get(type == JoinRelType.RIGHT ? 1 : 0);
            merged.add(
                    value instanceof RexInputRef
                            ? (type == JoinRelType.RIGHT ? match.right() : match.left())
                            : new Field(match.left().name(), row.size() + computed.place(value), null));
            matched.addAll(List.of(match.left(), match.right()));
        }
        joined.fields().stream().filter(field -> !matched.contains(field)).forEach(merged::add);
        return new FromItem(
                computed.isEmpty() ? joined.rel() : rels.extend(joined.rel(), computed, Set.of()),
                merged,
                joined.ranges());
    }
}
