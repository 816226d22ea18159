package dev.asterism.engine.command;

import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.permission.Upkeep;
import dev.asterism.jdbc.backend.StatementKind;

/** All that a session needs to know to run a statement. */
public record Dispatch(StatementKind kind, Requirement requirement, Command command, Upkeep.Intent intent) {
    Dispatch(StatementKind kind, Requirement requirement, Command command) {
        this(kind, requirement, command, Upkeep.Intent.PLAIN);
    }

    /** For a statement that no grant allows, but only a built-in role or a higher one. */
    Dispatch(StatementKind kind, UserRole least, Command command) {
        this(kind, Requirement.role(least), command);
    }

    public Dispatch requiring(Requirement other) {
        return new Dispatch(kind, other, command, intent);
    }

    Dispatch cascading(boolean cascade) {
        return cascade ? new Dispatch(kind, requirement, command, Upkeep.Intent.CASCADES) : this;
    }

    Dispatch replacing(boolean orReplace) {
        return orReplace ? new Dispatch(kind, requirement, command, Upkeep.Intent.REPLACES) : this;
    }
}
