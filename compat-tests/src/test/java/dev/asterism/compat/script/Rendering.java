package dev.asterism.compat.script;

import dev.asterism.benchmarks.answer.Cells;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** How a value is written under a column's type letter. */
public enum Rendering {
    /** The project's scripts: a fraction under I stays visible. */
    EXACT,
    /** SQLite's scripts, which were recorded by reading every I column as an integer. */
    TRUNCATING;

    String text(Object value, char type) {
        if (value instanceof Boolean truth && type == 'I') {
            return truth ? "1" : "0";
        }
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            BigDecimal exact = number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.doubleValue());
            if (type == 'R') {
                return exact.setScale(3, RoundingMode.HALF_UP).toPlainString();
            }
            if (type == 'I' && this == TRUNCATING) {
                return exact.toBigInteger().toString();
            }
        }
        return "".equals(value) ? "(empty)" : Cells.text(value);
    }
}
