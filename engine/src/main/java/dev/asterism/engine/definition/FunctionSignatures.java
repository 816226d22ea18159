package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Execution;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.planner.TableTexts;
import dev.asterism.planner.bind.UserTypes;
import dev.asterism.planner.parser.Spelling;
import dev.asterism.planner.scalar.Simplifier;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.FunctionDefinition.Parameter;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TypeDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gives a function's parameters and results the types that their names mean, and keeps their enums current. */
public record FunctionSignatures(Execution execution) {
    /** The name after {@code RETURNS} is that of a type, or of a table or view, whose present columns the function gives. */
    public FunctionDefinition resolved(FunctionDefinition written, @Nullable QualifiedName returned) {
        List<Parameter> results;
        if (returned == null) {
            results = written.results().stream().map(this::resolved).toList();
        } else if (execution.names().exists(returned)) {
            results = execution.names().columns(returned).stream()
                    .map(column -> new Parameter(column.name(), column.type(), null))
                    .toList();
        } else {
            NamedObject type = new UserTypes(execution.names().path()).find(returned);
            UserTypes.Meaning meaning =
                    new UserTypes.Meaning(type.as(TypeDefinition.class).type(), type);
            results = List.of(
                    new Parameter("", FunctionDefinition.withoutSize(meaning.type()), null, meaning.domainId()));
        }
        return written.withSignature(
                written.parameters().stream().map(this::resolved).toList(), results);
    }

    private Parameter resolved(Parameter written) {
        UserTypes.Meaning meaning = new UserTypes(execution.names().path()).resolve(written.type());
        Parameter parameter = new Parameter(
                written.name(),
                FunctionDefinition.withoutSize(meaning.type()),
                written.defaultSql(),
                meaning.domainId());
        return retyped(parameter, parameter.type(), execution.tableTexts());
    }

    /** A function with an enum in the place of its older version. */
    static FunctionDefinition withEnum(FunctionDefinition function, EnumType changed) {
        UnaryOperator<Parameter> current = parameter ->
                retyped(parameter, changed.inPlaceOfOlder(parameter.type()), TableTexts.over(Catalog.empty()));
        return function.withSignature(
                function.parameters().stream().map(current).toList(),
                function.results().stream().map(current).toList());
    }

    /** The default of an enum is stored as a plain literal, so that only a new label changes it. */
    private static Parameter retyped(Parameter parameter, DataType type, TableTexts texts) {
        String sql = parameter.defaultSql();
        if (sql != null && ArrayType.elementOf(type) instanceof EnumType) {
            if (!(Simplifier.simplify(texts.defaultValue(parameter.asColumn().withDomainId(null)))
                    instanceof Literal literal)) {
                throw AsterismException.unsupported("a default of an enum parameter that is no constant");
            }
            Object value = literal.value();
            sql = value == null
                    ? "NULL"
                    : Spelling.literal(ValueFormatter.of(type, ZoneOffset.UTC).format(value));
        }
        return new Parameter(parameter.name(), type, sql, parameter.domainId());
    }
}
