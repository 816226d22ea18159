package dev.asterism.executor.function;

import dev.asterism.executor.kernel.Binding;
import dev.asterism.executor.kernel.IteratedSet;
import dev.asterism.executor.kernel.Kernel;
import dev.asterism.executor.kernel.Ranges;
import dev.asterism.executor.kernel.RowKernel;
import dev.asterism.executor.kernel.SetKernel;
import dev.asterism.storage.type.DataType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One form of a function. It is described by chained calls while the catalog is built, and never changes after. */
final class Overload {
    private final List<Accepts> parameters;
    private int optional;
    private boolean repeatsLast;
    private Function<CallSite, DataType> result = site -> site.type(0);
    private Predicate<CallSite> canFail = site -> true;
    private boolean strict = true;
    private boolean usesContext;
    private boolean usesZone;
    private boolean isVolatile;
    private @Nullable Function<Binding, Kernel> kernels;
    private UnaryOperator<List<DataType>> conversion = UnaryOperator.identity();
    private final Map<String, Function<CallSite, DataType>> columns = new LinkedHashMap<>();
    private @Nullable BiFunction<Binding, List<DataType>, SetKernel> sets;

    Overload(List<Accepts> parameters) {
        this.parameters = parameters;
    }

    /** Lets a call leave out so many of the last parameters. */
    Overload optional(int count) {
        optional = count;
        return this;
    }

    /** Lets a call repeat the last parameter. */
    Overload repeatingLast() {
        repeatsLast = true;
        return this;
    }

    /** Without this, the result has the type of the first parameter. */
    Overload returns(DataType type) {
        return returns(site -> type);
    }

    Overload returns(Function<CallSite, DataType> rule) {
        result = rule;
        return this;
    }

    /** Changes the types that the arguments are cast to, once this overload is chosen. */
    Overload converting(UnaryOperator<List<DataType>> rule) {
        conversion = rule;
        return this;
    }

    /** Adds a named column to a set's rows. Without any, they have one that is named as the function is. */
    Overload column(String name, DataType type) {
        return column(name, site -> type);
    }

    Overload column(String name, Function<CallSite, DataType> rule) {
        result = columns.isEmpty() ? rule : result;
        columns.put(name, rule);
        return this;
    }

    Overload neverFails() {
        return failsOnlyIf(site -> false);
    }

    Overload failsOnlyIf(Predicate<CallSite> rule) {
        canFail = rule;
        return this;
    }

    /** Without this, the result is NULL when any argument is. */
    Overload seesNulls() {
        strict = false;
        return this;
    }

    /** For a function of the time zone. One that has a zoned timestamp among its types need not say so. */
    Overload usesZone() {
        usesZone = true;
        return this;
    }

    /** For a function of the session or the time. */
    Overload usesContext() {
        usesContext = true;
        return this;
    }

    Overload changesEveryRow() {
        isVolatile = true;
        return this;
    }

    /** Computes the function with a kernel that is made for each evaluator. */
    void kernel(Function<Binding, Kernel> factory) {
        kernels = factory;
    }

    /** Computes the function with a loop, then holds its results to their type. */
    void loop(Kernel loop) {
        kernel(binding -> arguments -> Ranges.check(loop.apply(arguments), binding.result()));
    }

    /** Computes the function in the shared loop. */
    void rows(RowKernel.Body body) {
        statefulRows(() -> body);
    }

    /** As {@link #rows}, with a body for each evaluator, which may keep what it has compiled. */
    void statefulRows(Supplier<RowKernel.Body> bodies) {
        kernel(binding ->
                strict ? RowKernel.strict(binding, bodies.get()) : RowKernel.seeingNulls(binding, bodies.get()));
    }

    /** Makes this a set-returning function, with a kernel for each thread. A strict one has no rows for a NULL. */
    void set(Function<Binding, SetKernel> factory) {
        sets = (binding, types) -> factory.apply(binding);
    }

    /** Makes this a set-returning function that runs in the shared loop. */
    void setOfRows(IteratedSet.Body body) {
        sets = (binding, types) -> new IteratedSet(binding, types, body);
    }

    boolean returnsSet() {
        return sets != null;
    }

    List<String> columnNames() {
        return List.copyOf(columns.keySet());
    }

    List<DataType> columnTypes(CallSite site) {
        return columns.isEmpty()
                ? List.of(resultType(site))
                : columns.values().stream().map(rule -> rule.apply(site)).toList();
    }

    List<DataType> convert(List<DataType> arguments) {
        return conversion.apply(arguments);
    }

    boolean takes(int argumentCount) {
        return argumentCount >= parameters.size() - optional && (repeatsLast || argumentCount <= parameters.size());
    }

    Accepts parameter(int argument) {
        return parameters.get(Math.min(argument, parameters.size() - 1));
    }

    DataType resultType(CallSite site) {
        return result.apply(site);
    }

    boolean canFail(CallSite site) {
        return canFail.test(site);
    }

    boolean isStrict() {
        return strict;
    }

    boolean dependsOnZone() {
        return usesZone;
    }

    boolean dependsOnContext() {
        return usesContext;
    }

    boolean isVolatile() {
        return isVolatile;
    }

    Kernel bind(Binding binding) {
        return Objects.requireNonNull(kernels).apply(binding);
    }

    SetKernel bindSet(Binding binding, List<DataType> types) {
        return Objects.requireNonNull(sets).apply(binding, types);
    }
}
