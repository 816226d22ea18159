package dev.asterism.planner.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One relation of {@code CREATE STAR SCHEMA}, as written. */
public record StarJoin(Role role, boolean outer, List<Equality> condition) {
    /** A table, under its alias or else its own name. */
    public record Role(String name, QualifiedName table) {}

    public record Equality(Column left, Column right) {
        @Override
        public String toString() {
            return left + " = " + right;
        }
    }

    public record Column(@Nullable String role, String name) {
        @Override
        public String toString() {
            return role == null ? name : role + "." + name;
        }
    }
}
