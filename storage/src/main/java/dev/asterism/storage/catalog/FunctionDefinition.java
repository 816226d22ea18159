package dev.asterism.storage.catalog;

import dev.asterism.storage.privilege.Securable;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function in SQL, as text that the store does not read.
 *
 * @param results the columns that it gives. The one column of a function that names none has an empty name.
 * @param body a query, or for {@link Form#RETURN} an expression
 * @param strict whether a NULL argument makes the result NULL, or no rows
 * @param columnLimits as {@link ViewDefinition#columnLimits}, unless the body is {@link Form#QUOTED}
 */
public record FunctionDefinition(
        List<Parameter> parameters,
        List<Parameter> results,
        boolean returnsSet,
        Form form,
        String body,
        Volatility volatility,
        boolean strict,
        Map<Long, Integer> columnLimits)
        implements ObjectDefinition {
    /** The name is empty if it has none. For a domain, the type is that of its values. */
    public record Parameter(
            String name,
            DataType type,
            @Nullable String defaultSql,
            @Nullable Long domainId) {
        public Parameter(String name, DataType type, @Nullable String defaultSql) {
            this(name, type, defaultSql, null);
        }

        public ColumnDefinition asColumn() {
            return new ColumnDefinition(0, name, type, true, defaultSql, null).withDomainId(domainId);
        }
    }

    /** How the body was written. */
    public enum Form {
        /** In a string. Its names are looked up at each call. */
        QUOTED,
        /** After RETURN. Its names were looked up once, as a view's are. */
        RETURN,
        /** In BEGIN ATOMIC, and looked up once too. */
        ATOMIC
    }

    public enum Volatility {
        VOLATILE,
        STABLE,
        IMMUTABLE
    }

    public FunctionDefinition {
        parameters = List.copyOf(parameters);
        results = List.copyOf(results);
    }

    @Override
    public Securable.Kind securedAs() {
        return Securable.Kind.FUNCTION;
    }

    @Override
    public String kind() {
        return "function";
    }

    @Override
    public boolean clashesWith(ObjectDefinition other) {
        return other instanceof FunctionDefinition function && takes(function.parameterTypes());
    }

    public List<DataType> parameterTypes() {
        return parameters.stream().map(Parameter::type).toList();
    }

    /** Whether its parameters have these types, whatever their sizes. */
    public boolean takes(List<DataType> types) {
        return unsized(parameterTypes()).equals(unsized(types));
    }

    private static List<String> unsized(List<DataType> types) {
        return types.stream()
                .map(type -> ArrayType.elementOf(type) instanceof EnumType labelled
                        ? labelled.id() + type.toString()
                        : type.toString().replaceAll("\\(.*\\)", ""))
                .toList();
    }

    /** As in PostgreSQL, a function's types have no length or scale. */
    public static DataType withoutSize(DataType type) {
        return switch (type.kind()) {
            case DECIMAL -> DataType.NUMERIC;
            case CHAR, VARCHAR, VARBINARY -> DataType.of(type.kind(), 0);
            default -> type;
        };
    }

    /** The ids of the enums and domains in its signature. */
    public List<Long> typeIds() {
        return Stream.concat(parameters.stream(), results.stream())
                .flatMap(parameter -> parameter.asColumn().typeIds().stream())
                .distinct()
                .toList();
    }

    public FunctionDefinition withBody(String body, Map<Long, Integer> columnLimits) {
        return new FunctionDefinition(parameters, results, returnsSet, form, body, volatility, strict, columnLimits);
    }

    public FunctionDefinition withSignature(List<Parameter> parameters, List<Parameter> results) {
        return new FunctionDefinition(parameters, results, returnsSet, form, body, volatility, strict, columnLimits);
    }
}
