package dev.asterism.planner;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.planner.bind.Binding;
import dev.asterism.planner.bind.RowBinder;
import dev.asterism.planner.bind.UserTypes;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Binds the expressions that a table stores as text: defaults, generated columns, checks and the conditions of indexes. */
public final class TableTexts {
    private static final String INDEX_CONDITION = "the condition of an index";

    private final SearchPath path;
    private final Catalog naming;
    private final ZoneId zone;
    private final Authority authority;

    /**
     * For texts as a session wrote them.
     *
     * @param naming the catalog whose names go into the texts to store
     * @param zone in which literals without an offset are read
     */
    public TableTexts(SearchPath path, Catalog naming, ZoneId zone) {
        this(path, naming, zone, Authority.UNRESTRICTED);
    }

    /** For texts that may use only the functions and types that a role may. */
    public TableTexts(SearchPath path, Catalog naming, ZoneId zone, Authority authority) {
        this.authority = authority;
        this.path = path;
        this.naming = naming;
        this.zone = zone;
    }

    /** For stored texts, which mean the same to every session. */
    public static TableTexts over(Catalog catalog) {
        return over(catalog, Authority.UNRESTRICTED);
    }

    /** The same, for texts that a role will run. A function may have been replaced since they were made. */
    public static TableTexts over(Catalog catalog, Authority authority) {
        return new TableTexts(SearchPath.over(catalog), catalog, ZoneOffset.UTC, authority);
    }

    /** A column's default, or NULL when it has none, in the column's type. It reads no column. */
    public Expression defaultValue(ColumnDefinition column) {
        return Planner.withinStack(() -> Binding.forStoredText(path, authority).defaultOf(column));
    }

    /** Here and below, an expression reads the table's columns in order. */
    public Expression generatedValue(TableDefinition table, ColumnDefinition column) {
        return stored(table, row -> row.generated(column));
    }

    public Expression condition(TableDefinition table, String sql) {
        return stored(table, row -> row.condition(sql, "CHECK"));
    }

    private Expression stored(TableDefinition table, Function<RowBinder, Expression> text) {
        Binding binding = Binding.forStoredText(path, authority);
        return Planner.withinStack(
                () -> binding.namespace().security().inTextOfTable(() -> text.apply(new RowBinder(binding, table))));
    }

    /** For each column of a domain, a condition that is true or else fails. */
    public List<Expression> domainConditions(TableDefinition table) {
        List<Expression> conditions = new ArrayList<>();
        for (ColumnDefinition column : table.columns()) {
            if (column.domainId() != null) {
                Expression value = new Expression.Column(table.position(column.id()), column.type());
                conditions.add(new UserTypes(path, authority).conditionOf(column.domainId(), value));
            }
        }
        return conditions;
    }

    /** A column's value in its new type, over the table's columns as they were. */
    public Expression conversion(TableDefinition table, ColumnDefinition target, @Nullable String usingSql) {
        return Planner.withinStack(
                () -> new RowBinder(Binding.forStoredText(path, authority), table).conversion(target, usingSql));
    }

    /**
     * Checks a column's default or expression, and gives the column to store. In a stored text every zoned literal has its
     * offset, and every sequence and function its schema.
     */
    public ColumnDefinition define(TableDefinition table, ColumnDefinition column) {
        Binding binding = recording();
        String generated = column.generatedSql();
        String defaultSql = column.defaultSql();
        if (generated != null) {
            String sql = checked(
                    binding,
                    "GENERATED ALWAYS AS (" + generated + ")",
                    generated,
                    () -> requireRepeatable(
                            requireNoGenerated(table, new RowBinder(binding, table).generated(column)),
                            "a generated column"));
            return column.withGeneratedSql(sql).withUses(uses(binding, table));
        }
        return defaultSql == null
                ? column.withUses(List.of())
                : column.withDefaultSql(checked(
                                binding, "DEFAULT " + defaultSql, defaultSql, () -> binding.newDefaultOf(column)))
                        .withUses(uses(binding, table));
    }

    public CheckDefinition define(TableDefinition table, CheckDefinition check) {
        Binding binding = recording();
        String sql = checked(
                binding,
                "CHECK (" + check.sql() + ")",
                check.sql(),
                () -> new RowBinder(binding, table).condition(check.sql(), "CHECK"));
        return new CheckDefinition(check.name(), sql, uses(binding, table));
    }

    public KeyDefinition define(TableDefinition table, KeyDefinition key) {
        KeyDefinition.Partial partial = key.partial();
        if (partial == null) {
            return key;
        }
        Binding binding = recording();
        String sql = checked(
                binding,
                "WHERE " + partial.sql(),
                partial.sql(),
                () -> requireRepeatable(
                        new RowBinder(binding, table).condition(partial.sql(), INDEX_CONDITION), INDEX_CONDITION));
        return key.withPartial(new KeyDefinition.Partial(sql, uses(binding, table), partial.unique()));
    }

    /** The same for all of a table's texts. */
    public TableDefinition define(TableDefinition table) {
        return table.withColumns(table.columns().stream()
                        .map(column -> define(table, column))
                        .toList())
                .withChecks(table.checks().stream()
                        .map(check -> define(table, check))
                        .toList())
                .withKeys(table.keys().stream().map(key -> define(table, key)).toList());
    }

    private Binding recording() {
        Binding binding = Binding.forStoredText(path, authority);
        binding.namespace().recordMentions();
        return binding;
    }

    private List<Long> uses(Binding binding, TableDefinition table) {
        List<Long> ids = binding.namespace().mentions().objectIds();
        if (!SearchPath.isTemporary(table.schema())) {
            path.refuseTemporary(ids, "a permanent table");
        }
        return ids;
    }

    /** A position in a failure counts from the start of the expression, so the message shows its clause. */
    private String checked(Binding binding, String clause, String sql, Supplier<Expression> binder) {
        try {
            Planner.withinStack(binder);
            return binding.fixed(sql, zone, naming);
        } catch (AsterismException failure) {
            throw new AsterismException(
                    failure.state(), "in %s: %s".formatted(ValueParser.quote(clause), failure.getMessage()), failure);
        }
    }

    private static Expression requireNoGenerated(TableDefinition table, Expression value) {
        Expressions.channels(value).stream()
                .mapToObj(table.columns()::get)
                .filter(read -> read.generatedSql() != null)
                .findFirst()
                .ifPresent(read -> {
                    throw new AsterismException(
                            SqlState.INVALID_OBJECT_DEFINITION,
                            "a generated column cannot read the generated column \"%s\"".formatted(read.name()));
                });
        return value;
    }

    private static Expression requireRepeatable(Expression value, String place) {
        if (Evaluators.isVolatile(value) || Evaluators.dependsOnContext(withoutTypedLiterals(value))) {
            throw new AsterismException(
                    SqlState.INVALID_OBJECT_DEFINITION,
                    place + " must depend on its row alone, and not on chance, the time, the time zone or the session");
        }
        if (readsLabels(value)) {
            throw new AsterismException(
                    SqlState.INVALID_OBJECT_DEFINITION,
                    place + " cannot cast an enum to another type, since its labels may be renamed");
        }
        return value;
    }

    private static boolean readsLabels(Expression value) {
        return (value instanceof Expression.Cast cast && isEnum(cast.operand().type()) && !isEnum(cast.type()))
                || value.operands().stream().anyMatch(TableTexts::readsLabels);
    }

    private static boolean isEnum(DataType type) {
        return ArrayType.elementOf(type) instanceof EnumType;
    }

    /** A zoned literal does not depend on the session, since its offset is written into it. */
    private static Expression withoutTypedLiterals(Expression value) {
        return value instanceof Expression.Cast cast
                        && cast.operand() instanceof Expression.Literal literal
                        && literal.type().kind().isText()
                ? new Expression.Literal(null, cast.type())
                : value.withOperands(value.operands().stream()
                        .map(TableTexts::withoutTypedLiterals)
                        .toList());
    }
}
