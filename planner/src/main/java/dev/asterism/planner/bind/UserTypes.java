package dev.asterism.planner.bind;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.TypeDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeReference;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Finds the enums and domains that statements name, and binds the rules of domains. */
public final class UserTypes {
    private final SearchPath path;
    private final Authority authority;

    /**
     * What the name of a type means.
     *
     * @param type for a domain, the type of its values
     * @param named the enum or the domain that was named, if one was
     */
    public record Meaning(DataType type, @Nullable NamedObject named) {
        public @Nullable Long domainId() {
            return named == null || named.as(TypeDefinition.class).domain() == null ? null : Long.valueOf(named.id());
        }
    }

    /** For finding types. */
    public UserTypes(SearchPath path) {
        this(path, Authority.UNRESTRICTED);
    }

    /** For rules that will be run, whose functions need the privileges of a role. */
    public UserTypes(SearchPath path, Authority authority) {
        this.path = path;
        this.authority = authority;
    }

    static UserTypes of(Binding statement) {
        Namespace namespace = statement.namespace();
        return new UserTypes(namespace.path(), Authority.requiring(namespace.access()::require));
    }

    public NamedObject find(QualifiedName name) {
        return path.findObjects(TypeDefinition.class, name).stream()
                .findFirst()
                .orElseThrow(() ->
                        new AsterismException(SqlState.UNDEFINED_OBJECT, "type \"%s\" does not exist".formatted(name)));
    }

    public Meaning resolve(DataType written) {
        if (!(ArrayType.elementOf(written) instanceof TypeReference reference)) {
            return new Meaning(written, null);
        }
        NamedObject named = Problems.locating(
                nameOf(reference), () -> find(new QualifiedName(reference.schema(), reference.name())));
        TypeDefinition definition = named.as(TypeDefinition.class);
        if (written instanceof ArrayType && definition.domain() != null) {
            throw Problems.unsupported("an array of a domain", nameOf(reference));
        }
        return new Meaning(written instanceof ArrayType ? new ArrayType(definition.type()) : definition.type(), named);
    }

    /** The types by which a statement picks a function. One that does not exist stays as written, and so picks none. */
    public List<DataType> ofSignature(List<DataType> written) {
        return written.stream()
                .map(type -> isMissing(type)
                        ? type
                        : FunctionDefinition.withoutSize(resolve(type).type()))
                .toList();
    }

    private boolean isMissing(DataType written) {
        return ArrayType.elementOf(written) instanceof TypeReference reference
                && path.findObjects(TypeDefinition.class, new QualifiedName(reference.schema(), reference.name()))
                        .isEmpty();
    }

    /** A function's argument or result, which fails if it breaks a rule of its domain. */
    Expression checked(Expression value, FunctionDefinition.Parameter parameter) {
        Long domainId = parameter.domainId();
        if (domainId == null) {
            return value;
        }
        NamedObject domain = path.catalog().findObject(domainId).orElseThrow();
        DataType type = domain.as(TypeDefinition.class).type();
        Expression sized = type.equals(value.type()) ? value : new Expression.Cast(value, type, true);
        Expression checked = ifInDomain(domain, sized, sized);
        if (!checked.equals(sized) && Evaluators.isVolatile(value)) {
            throw AsterismException.unsupported("casting a volatile value to a domain");
        }
        return Terms.cast(checked, value.type());
    }

    /** A cast to an enum, to an array of one or to a domain; null if the cast is to a built-in type. */
    static @Nullable Expression cast(TypeCast cast, ExpressionBinder binder) {
        if (!(ArrayType.elementOf(cast.type()) instanceof TypeReference)) {
            return null;
        }
        Binding binding = binder.binding();
        UserTypes types = of(binding);
        Meaning meaning = types.resolve(cast.type());
        NamedObject named = Objects.requireNonNull(meaning.named());
        binding.namespace().security().lookInto(named.schema());
        binding.mention(mentions -> mentions.type(cast, named));
        int volatileCalls = binding.volatileCalls();
        Expression value = binding.repeated(
                1 + rules(named).checks().size(),
                () -> binder.operand(new TypeCast(cast.operand(), meaning.type(), cast.getParserPosition())));
        Expression checked = types.ifInDomain(named, value, value);
        if (!checked.equals(value) && binding.volatileCalls() != volatileCalls) {
            throw Problems.unsupported("casting a volatile value to a domain", cast);
        }
        return checked;
    }

    /** A condition that is true, or fails, for the values of a column of a domain. */
    public Expression conditionOf(long domainId, Expression column) {
        return ifInDomain(
                path.catalog().findObject(domainId).orElseThrow(), column, new Literal(true, DataType.BOOLEAN));
    }

    /** The text of a column's default, or else of its domain's. */
    public static @Nullable String defaultSql(ColumnDefinition column, Catalog catalog) {
        Long domainId = column.domainId();
        return column.defaultSql() != null || domainId == null
                ? column.defaultSql()
                : rules(catalog.findObject(domainId).orElseThrow()).defaultSql();
    }

    /** A domain's checks are bound as those of a table whose one column is called {@code value}. */
    public static TableDefinition asTable(NamedObject domain) {
        TypeDefinition.Domain rules = rules(domain);
        ColumnDefinition value = new ColumnDefinition(
                0, "value", domain.as(TypeDefinition.class).type(), rules.nullable(), rules.defaultSql(), null);
        return new TableDefinition(
                domain.id(),
                domain.schema(),
                domain.name(),
                List.of(value.withNullable(true)),
                List.of(),
                List.of(),
                rules.checks(),
                null);
    }

    public static TypeDefinition.Domain rules(NamedObject type) {
        return Objects.requireNonNullElse(type.as(TypeDefinition.class).domain(), TypeDefinition.Domain.WITHOUT_RULES);
    }

    /** Gives the result, after failing for a value that breaks a rule. */
    private Expression ifInDomain(NamedObject domain, Expression value, Expression result) {
        Literal name = new Literal(domain.name(), DataType.VARCHAR);
        Expression checked = rules(domain).nullable()
                ? result
                : new Call("if_in_domain", List.of(result, Terms.notNull(value), name), result.type());
        for (CheckDefinition check : rules(domain).checks()) {
            Binding binding = Binding.forStoredText(path, authority);
            Expression condition = binding.namespace()
                    .security()
                    .inTextOfTable(() -> new RowBinder(binding, asTable(domain)).condition(check.sql(), "CHECK"));
            checked = new Call(
                    "if_in_domain",
                    List.of(checked, over(value, condition), name, new Literal(check.name(), DataType.VARCHAR)),
                    result.type());
        }
        return checked;
    }

    private static Expression over(Expression value, Expression condition) {
        return condition instanceof Expression.Column
                ? value
                : condition.withOperands(condition.operands().stream()
                        .map(operand -> over(value, operand))
                        .toList());
    }

    static SqlIdentifier nameOf(TypeReference reference) {
        return new SqlIdentifier(reference.name(), new SqlParserPos(reference.line(), reference.column()));
    }
}
