package dev.asterism.executor.scalar.format;

/** The keywords of a template for dates and times. One that begins another comes after it. */
enum TimeKeyword {
    HH24(2),
    HH12(2),
    HH(2),
    MI(2),
    SSSSS(0),
    SSSS(0),
    SS(2),
    MS(3),
    US(6),
    FF1(1),
    FF2(2),
    FF3(3),
    FF4(4),
    FF5(5),
    FF6(6),
    AM(0),
    PM(0),
    DOTTED_AM("A.M."),
    DOTTED_PM("P.M."),
    AD(0),
    BC(0),
    DOTTED_AD("A.D."),
    DOTTED_BC("B.C."),
    GROUPED_YEAR("Y,YYY"),
    YYYY(4),
    YYY(3),
    YY(2),
    Y(1),
    IYYY(4),
    IYY(3),
    IY(2),
    IW(2),
    IDDD(3),
    ID(1),
    I(1),
    MONTH(9),
    MON(3),
    MM(2),
    RM(4),
    DAY(9),
    DY(3),
    DDD(3),
    DD(2),
    D(1),
    WW(2),
    W(1),
    CC(2),
    J(0),
    Q(1),
    TZH(2),
    TZM(2),
    TZ(0),
    OF(0);

    private final String spelling;
    private final int width;

    TimeKeyword(int width) {
        this.spelling = name();
        this.width = width;
    }

    TimeKeyword(String spelling) {
        this.spelling = spelling;
        this.width = 0;
    }

    String spelling() {
        return spelling;
    }

    /** What its value is padded to. */
    int width() {
        return width;
    }

    boolean isFraction() {
        return compareTo(MS) >= 0 && compareTo(FF6) <= 0;
    }

    boolean isHalfOfDay() {
        return compareTo(AM) >= 0 && compareTo(DOTTED_PM) <= 0;
    }

    boolean isEra() {
        return compareTo(AD) >= 0 && compareTo(DOTTED_BC) <= 0;
    }

    boolean isNumber() {
        return switch (this) {
            case MONTH, MON, RM, DAY, DY, TZ, TZH, OF -> false;
            default -> !isHalfOfDay() && !isEra();
        };
    }

    /** Whether it is read from a time of day, which an interval has too. */
    boolean isOfClock() {
        return compareTo(DOTTED_PM) <= 0;
    }

    /** A half of the day or an era, with dots if this keyword has them. */
    String abbreviation(String letters) {
        return spelling.length() == 2 ? letters : letters.charAt(0) + "." + letters.charAt(1) + ".";
    }
}
