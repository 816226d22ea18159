package dev.asterism.planner.bind;

import dev.asterism.planner.syntax.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds things by their names, which match without regard to case. A long list is hashed on first use. */
final class NameIndex<T> {
    private static final int SHORT = 32;

    private final List<T> things;
    private final Function<T, String> nameOf;
    private @Nullable Map<String, List<T>> byName;

    /** The list must not change after the first search. */
    NameIndex(List<T> things, Function<T, String> nameOf) {
        this.things = things;
        this.nameOf = nameOf;
    }

    List<String> names() {
        return things.stream().map(nameOf).toList();
    }

    /** In the order of the list. */
    List<T> find(String name) {
        if (byName == null && things.size() > SHORT) {
            byName = things.stream().collect(Collectors.groupingBy(thing -> Names.key(nameOf.apply(thing))));
        }
        if (byName != null) {
            return byName.getOrDefault(Names.key(name), List.of());
        }
        List<T> found = new ArrayList<>(1);
        for (T thing : things) {
            if (Names.same(nameOf.apply(thing), name)) {
                found.add(thing);
            }
        }
        return found;
    }
}
