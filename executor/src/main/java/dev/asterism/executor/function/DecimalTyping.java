package dev.asterism.executor.function;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;

/** The types of results of exact arithmetic. None rounds a result: where no size is safe, the type is {@code NUMERIC}. */
final class DecimalTyping {
    /**
     * With at most these places, 38 digits leave 28 before the point. Such a type stays sized, and so fast, although its
     * operands' types allow for a result that it would refuse.
     */
    private static final int ROOMY_SCALE = 10;

    private DecimalTyping() {}

    static DataType sum(CallSite site) {
        return result(site, Math.max(whole(site, 0), whole(site, 1)) + 1, largerScale(site));
    }

    static DataType product(CallSite site) {
        return result(
                site,
                whole(site, 0) + whole(site, 1),
                site.type(0).scale() + site.type(1).scale());
    }

    static DataType remainder(CallSite site) {
        return result(site, Math.min(whole(site, 0), whole(site, 1)), largerScale(site));
    }

    static DataType sign(CallSite site) {
        return result(site, 1, 0);
    }

    /** The scale is the second argument, which fixes it only if it is a literal. */
    static DataType rounded(CallSite site) {
        if (site.count() == 1) {
            return result(site, whole(site, 0) + 1, 0);
        }
        return site.literal(1) instanceof Long digits && digits <= DataType.MAX_PRECISION
                ? result(site, whole(site, 0) + 1, (int) Math.max(0, digits))
                : DataType.NUMERIC;
    }

    /** Whether a result of one of these types can be out of its range. */
    static boolean mayOverflow(DataType result) {
        return result.kind() == TypeKind.NUMERIC || result.precision() == DataType.MAX_PRECISION;
    }

    private static DataType result(CallSite site, int wholeDigits, int scale) {
        if (site.types().contains(DataType.NUMERIC)) {
            return DataType.NUMERIC;
        }
        return TypeRules.decimal(
                scale > ROOMY_SCALE ? wholeDigits : Math.min(wholeDigits, DataType.MAX_PRECISION - scale), scale);
    }

    private static int whole(CallSite site, int argument) {
        return TypeRules.wholeDigits(site.type(argument));
    }

    private static int largerScale(CallSite site) {
        return Math.max(site.type(0).scale(), site.type(1).scale());
    }
}
