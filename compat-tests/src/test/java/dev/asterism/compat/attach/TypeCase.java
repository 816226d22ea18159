package dev.asterism.compat.attach;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A column type of another database, with values that must arrive and values that must fail. */
final class TypeCase {
    /** Which conditions on the column go to the other side. */
    enum Pushed {
        NOTHING,
        EQUALITY,
        ALL
    }

    final String there;
    final String here;
    final Pushed pushed;

    /** From a literal there to the value's text here. */
    final Map<String, String> values = new LinkedHashMap<>();

    final List<String> misfits = new ArrayList<>();
    final List<String> probes = new ArrayList<>();

    TypeCase(String there, String here, Pushed pushed) {
        this.there = there;
        this.here = here;
        this.pushed = pushed;
    }

    /** Literals that arrive as they are written, less their quotes. */
    TypeCase keeps(String... literals) {
        for (String literal : literals) {
            values.put(literal, literal.replaceAll("^'|'$", ""));
        }
        return this;
    }

    TypeCase reads(String literal, String text) {
        values.put(literal, text);
        return this;
    }

    TypeCase refuses(String... literals) {
        misfits.addAll(List.of(literals));
        return this;
    }

    /** Expressions here to compare the column with, besides its own values. */
    TypeCase probes(String... expressions) {
        probes.addAll(List.of(expressions));
        return this;
    }

    @Override
    public String toString() {
        return there.isEmpty() ? "no type" : there;
    }
}
