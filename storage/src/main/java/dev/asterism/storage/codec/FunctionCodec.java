package dev.asterism.storage.codec;

import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.format.Stored;
import java.util.Map;
import java.util.Optional;

/** Functions as the format stores them. */
final class FunctionCodec {
    private FunctionCodec() {}

    static Stored.Function encode(FunctionDefinition function) {
        Stored.Function.Builder stored = Stored.Function.newBuilder()
                .setReturnsSet(function.returnsSet())
                .setForm(encode(function.form()))
                .setBody(function.body())
                .setVolatility(encode(function.volatility()))
                .setStrict(function.strict())
                .putAllColumnLimits(function.columnLimits());
        function.parameters().forEach(parameter -> stored.addParameters(encode(parameter)));
        function.results().forEach(result -> stored.addResults(encode(result)));
        return stored.build();
    }

    static FunctionDefinition decode(Stored.Function function) {
        return new FunctionDefinition(
                function.getParametersList().stream().map(FunctionCodec::decode).toList(),
                function.getResultsList().stream().map(FunctionCodec::decode).toList(),
                function.getReturnsSet(),
                decode(function.getForm()),
                function.getBody(),
                decode(function.getVolatility()),
                function.getStrict(),
                Map.copyOf(function.getColumnLimitsMap()));
    }

    private static Stored.Function.Parameter encode(FunctionDefinition.Parameter parameter) {
        Stored.Function.Parameter.Builder stored = Stored.Function.Parameter.newBuilder()
                .setName(parameter.name())
                .setType(TypeCodec.encode(parameter.type()));
        Optional.ofNullable(parameter.defaultSql()).ifPresent(stored::setDefaultSql);
        Optional.ofNullable(parameter.domainId()).ifPresent(stored::setDomainId);
        return stored.build();
    }

    private static FunctionDefinition.Parameter decode(Stored.Function.Parameter parameter) {
        return new FunctionDefinition.Parameter(
                parameter.getName(),
                TypeCodec.decode(parameter.getType()),
                parameter.hasDefaultSql() ? parameter.getDefaultSql() : null,
                parameter.hasDomainId() ? parameter.getDomainId() : null);
    }

    private static Stored.Function.Form encode(FunctionDefinition.Form value) {
        return switch (value) {
            case QUOTED -> Stored.Function.Form.QUOTED;
            case RETURN -> Stored.Function.Form.RETURN;
            case ATOMIC -> Stored.Function.Form.ATOMIC;
        };
    }

    private static FunctionDefinition.Form decode(Stored.Function.Form value) {
        return switch (value) {
            case QUOTED -> FunctionDefinition.Form.QUOTED;
            case RETURN -> FunctionDefinition.Form.RETURN;
            case ATOMIC -> FunctionDefinition.Form.ATOMIC;
            case UNRECOGNIZED -> throw AsterismException.unsupported("a newer kind of function");
        };
    }

    private static Stored.Function.Volatility encode(FunctionDefinition.Volatility value) {
        return switch (value) {
            case VOLATILE -> Stored.Function.Volatility.VOLATILE;
            case STABLE -> Stored.Function.Volatility.STABLE;
            case IMMUTABLE -> Stored.Function.Volatility.IMMUTABLE;
        };
    }

    private static FunctionDefinition.Volatility decode(Stored.Function.Volatility value) {
        return switch (value) {
            case VOLATILE -> FunctionDefinition.Volatility.VOLATILE;
            case STABLE -> FunctionDefinition.Volatility.STABLE;
            case IMMUTABLE -> FunctionDefinition.Volatility.IMMUTABLE;
            case UNRECOGNIZED -> throw AsterismException.unsupported("a newer kind of function");
        };
    }
}
