package dev.asterism.engine.access;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;

/** The built-in roles. Each role may do all that those before it may. */
public enum UserRole {
    /** Of a user who has only what was granted. It is no role. */
    NONE("none"),
    READ_ONLY("read-only"),
    READ_WRITE("read-write"),
    ADMIN("admin");

    private final String label;

    UserRole(String label) {
        this.label = label;
    }

    public static Optional<UserRole> labelled(String label) {
        return Arrays.stream(values()).filter(role -> role.label.equals(label)).findFirst();
    }

    public static boolean isBuiltIn(String role) {
        return labelled(role).orElse(NONE) != NONE;
    }

    /** The highest built-in role among some names. */
    public static UserRole highestOf(Set<String> roles) {
        return Arrays.stream(values())
                .filter(role -> roles.contains(role.label))
                .max(Comparator.naturalOrder())
                .orElse(NONE);
    }

    /** The name that users write and read. */
    public String label() {
        return label;
    }

    public boolean includes(UserRole other) {
        return compareTo(other) >= 0;
    }
}
