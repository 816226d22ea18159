package dev.asterism.compat.generator;

import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.script.Script;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An operator or function call with holes for its operands: one line of {@code generator/forms.txt}.
 *
 * @param result null when it is of whichever kind fills the holes {@code {any}}
 */
record Form(Section section, @Nullable Kind result, String template, List<Oracle> lacking) implements Feature {
    static final List<Form> ALL = read();

    enum Section {
        SCALAR,
        /** Aggregates that also serve as window functions. */
        AGGREGATE,
        /** The other aggregates. */
        GROUPED,
        /** Window functions that give peers the same value. */
        RANKING,
        /** Window functions that need a total order and take no frame. */
        POSITIONAL,
        /** Window functions that need a total order and take a frame. */
        FRAMED,
        /** Expressions of one column that fail on some values. */
        FAILING
    }

    boolean gives(Kind kind) {
        return result == null ? kind != Kind.INEXACT : result == kind;
    }

    @Override
    public boolean isKnownTo(Oracle oracle) {
        return !lacking.contains(oracle);
    }

    private static List<Form> read() {
        List<Form> forms = new ArrayList<>();
        Section section = Section.SCALAR;
        for (String line : Script.resource("/generator/forms.txt").lines().toList()) {
            if (line.startsWith("== ")) {
                section = Section.valueOf(line.substring(3).toUpperCase(Locale.ROOT));
            } else if (!line.isBlank() && !line.startsWith("#")) {
                String[] fields = line.split(" ; ", -1);
                Kind result = fields[0].equals("any") ? null : Kind.valueOf(fields[0].toUpperCase(Locale.ROOT));
                List<Oracle> lacking = fields.length < 3
                        ? List.of()
                        : Arrays.stream(fields[2].split(" "))
                                .map(Oracle::valueOf)
                                .toList();
                forms.add(new Form(section, result, fields[1], lacking));
            }
        }
        return List.copyOf(forms);
    }

    @Override
    public String toString() {
        return template;
    }
}
