package dev.asterism.storage.catalog;

import dev.asterism.storage.privilege.Securable;
import dev.asterism.storage.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An enum, or a domain: another type with rules for its values.
 *
 * @param type the enum itself, or the type of a domain's values
 * @param domain null for an enum
 */
public record TypeDefinition(DataType type, @Nullable Domain domain) implements ObjectDefinition {
    /**
     * The rules of a domain. One that is based on another has a copy of that one's rules.
     *
     * @param checks which call the value {@code VALUE}
     */
    public record Domain(boolean nullable, @Nullable String defaultSql, List<CheckDefinition> checks) {
        public static final Domain WITHOUT_RULES = new Domain(true, null, List.of());
    }

    @Override
    public String kind() {
        return domain == null ? "type" : "domain";
    }

    @Override
    public Securable.Kind securedAs() {
        return Securable.Kind.TYPE;
    }
}
