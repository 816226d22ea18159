package dev.asterism.executor.function;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.kernel.Binding;
import dev.asterism.executor.kernel.Kernel;
import dev.asterism.executor.kernel.SetKernel;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.List;

/** The overload that a call means, with its types. */
public final class ResolvedFunction {
    private final Signature signature;
    private final Overload overload;
    private final CallSite site;

    ResolvedFunction(String name, Overload overload, CallSite written) {
        CallSite site = new CallSite(overload.convert(written.types()), written.literals());
        this.signature = new Signature(name, site.types(), overload.resultType(site));
        this.overload = overload;
        this.site = site;
    }

    public Signature signature() {
        return signature;
    }

    /** Whether the result is NULL when any argument is. */
    public boolean isStrict() {
        return overload.isStrict();
    }

    public boolean canFail() {
        return overload.canFail(site);
    }

    /** Whether it reads more of its run than the time zone. */
    public boolean readsSession() {
        return overload.dependsOnContext();
    }

    public boolean dependsOnContext() {
        return overload.dependsOnContext()
                || overload.dependsOnZone()
                || signature.result().holds(TypeKind.TIMESTAMP_TZ)
                || site.types().stream().anyMatch(type -> type.holds(TypeKind.TIMESTAMP_TZ));
    }

    /** A kernel for one thread. */
    public Kernel kernel(EvaluationContext context) {
        return overload.bind(new Binding(signature.parameters(), signature.result(), context));
    }

    /** The types of a set-returning function's columns. */
    public List<DataType> columnTypes() {
        return overload.columnTypes(site);
    }

    /** A set-returning function's kernel, for one thread. */
    public SetKernel setKernel(EvaluationContext context) {
        return overload.bindSet(new Binding(signature.parameters(), signature.result(), context), columnTypes());
    }
}
