package dev.asterism.engine.setting;

import dev.asterism.planner.parser.Spelling;
import java.util.List;

/** The value of {@code search_path}: the schemas in which a name without one is looked for, in order. */
public record SchemaPath(List<String> names) {
    private static final String OWN_SCHEMA = "$user";

    static SchemaPath parse(String text) {
        return new SchemaPath(Spelling.split(text, ',').stream()
                .filter(name -> !name.isEmpty())
                .toList());
    }

    /** The names, with a user's in the place of {@code "$user"}. */
    public List<String> forUser(String user) {
        return names.contains(OWN_SCHEMA)
                ? names.stream()
                        .map(name -> name.equals(OWN_SCHEMA) ? user : name)
                        .toList()
                : names;
    }
}
