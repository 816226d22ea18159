package dev.asterism.engine.access;

import java.util.Arrays;
import java.util.Optional;

/** What a user may do. Each role may do all that those before it may. */
public enum UserRole {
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

    /** The name that users write and read. */
    public String label() {
        return label;
    }

    public boolean includes(UserRole other) {
        return compareTo(other) >= 0;
    }
}
