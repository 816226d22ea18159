package dev.asterism.executor.function;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The overloads of all functions, by name. Of two that suit a call equally, the one defined first is chosen. */
final class Overloads {
    private final Map<String, List<Overload>> byName = new HashMap<>();

    /** Adds an overload under each of some names, which spaces separate. */
    Overload define(String names, Accepts... parameters) {
        return define(List.of(names.split(" ", -1)), parameters);
    }

    Overload define(List<String> names, Accepts... parameters) {
        Overload overload = new Overload(List.of(parameters));
        for (String name : names) {
            byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(overload);
        }
        return overload;
    }

    Set<String> names() {
        return Collections.unmodifiableSet(byName.keySet());
    }

    List<Overload> named(String name) {
        return byName.getOrDefault(name, List.of());
    }
}
