package dev.asterism.executor.accumulate;

/** The statistics that follow from {@link Moments}, each named as its SQL function. The first input is y. */
enum Statistic {
    VAR_POP,
    VAR_SAMP,
    STDDEV_POP,
    STDDEV_SAMP,
    COVAR_POP,
    COVAR_SAMP,
    CORR,
    REGR_SLOPE,
    REGR_INTERCEPT,
    REGR_R2,
    REGR_AVGX,
    REGR_AVGY,
    REGR_SXX,
    REGR_SYY,
    REGR_SXY;

    /** Whether the statistic has a value, rather than NULL. */
    boolean isDefined(double rows, double sxx, double syy) {
        return switch (this) {
            case VAR_SAMP, STDDEV_SAMP, COVAR_SAMP -> rows > 1;
            case CORR -> sxx != 0 && syy != 0;
            case REGR_SLOPE, REGR_INTERCEPT, REGR_R2 -> sxx != 0;
            default -> rows > 0;
        };
    }

    /** The value, from the means and the sums of products of deviations from them. */
    double value(double rows, double meanX, double meanY, double sxx, double syy, double sxy) {
        return switch (this) {
            case VAR_POP -> syy / rows;
            case VAR_SAMP -> syy / (rows - 1);
            case STDDEV_POP -> Math.sqrt(syy / rows);
            case STDDEV_SAMP -> Math.sqrt(syy / (rows - 1));
            case COVAR_POP -> sxy / rows;
            case COVAR_SAMP -> sxy / (rows - 1);
            case CORR -> correlation(sxx, syy, sxy);
            case REGR_SLOPE -> sxy / sxx;
            case REGR_INTERCEPT -> meanY - meanX * (sxy / sxx);
            case REGR_R2 -> syy == 0 ? 1 : Math.min(1, (sxy / sxx) * (sxy / syy));
            case REGR_AVGX -> meanX;
            case REGR_AVGY -> meanY;
            case REGR_SXX -> sxx;
            case REGR_SYY -> syy;
            case REGR_SXY -> sxy;
        };
    }

    private static double correlation(double sxx, double syy, double sxy) {
        double product = sxx * syy;
        boolean representable = product >= Double.MIN_NORMAL && Double.isFinite(product);
        double scale = representable ? Math.sqrt(product) : Math.sqrt(sxx) * Math.sqrt(syy);
        return Math.max(-1, Math.min(1, sxy / scale));
    }
}
