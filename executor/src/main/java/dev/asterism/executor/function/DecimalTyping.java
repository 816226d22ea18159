package dev.asterism.executor.function;

import dev.asterism.storage.type.DataType;

/** The types of results of exact arithmetic. They hold every result, as far as 38 digits can. */
final class DecimalTyping {
    /** The digits after the point that a quotient has at least, and that a product keeps at least. */
    static final int QUOTIENT_SCALE = 16;

    private DecimalTyping() {}

    static DataType sum(CallSite site) {
        return TypeRules.decimal(Math.max(whole(site, 0), whole(site, 1)) + 1, largerScale(site));
    }

    static DataType product(CallSite site) {
        int whole = whole(site, 0) + whole(site, 1);
        int kept = Math.max(DataType.MAX_PRECISION - whole, Math.max(largerScale(site), QUOTIENT_SCALE));
        return TypeRules.decimal(
                whole, Math.min(site.type(0).scale() + site.type(1).scale(), kept));
    }

    static DataType quotient(CallSite site) {
        return TypeRules.decimal(whole(site, 0) + site.type(1).scale(), Math.max(largerScale(site), QUOTIENT_SCALE));
    }

    static DataType remainder(CallSite site) {
        return TypeRules.decimal(Math.min(whole(site, 0), whole(site, 1)), largerScale(site));
    }

    /** The scale is the second argument where that is a literal, and else the first's own. */
    static DataType rounded(CallSite site) {
        int scale = site.count() == 1 ? 0 : site.type(0).scale();
        if (site.count() > 1 && site.literal(1) instanceof Long digits) {
            int room = Math.max(scale, DataType.MAX_PRECISION - whole(site, 0));
            scale = (int) Math.max(0, Math.min(digits, Math.max(room, QUOTIENT_SCALE)));
        }
        return TypeRules.decimal(whole(site, 0) + 1, scale);
    }

    private static int whole(CallSite site, int argument) {
        return TypeRules.wholeDigits(site.type(argument));
    }

    private static int largerScale(CallSite site) {
        return Math.max(site.type(0).scale(), site.type(1).scale());
    }
}
