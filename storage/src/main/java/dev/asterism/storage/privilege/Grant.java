package dev.asterism.storage.privilege;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One privilege that one role gave another.
 *
 * @param column a column's id, or {@link #WHOLE}
 * @param grantable whether the grantee may pass it on
 */
public record Grant(String grantee, String grantor, Privilege privilege, int column, boolean grantable) {
    /** Stands for every role. No role has this name. */
    public static final String PUBLIC = "";

    public static final int WHOLE = -1;

    /** Whether the two differ at most in the right to pass the privilege on. */
    public boolean isLike(Grant other) {
        return equals(other.withGrantable(grantable));
    }

    public Grant withGrantable(boolean may) {
        return new Grant(grantee, grantor, privilege, column, may);
    }

    public Grant onColumn(int id) {
        return new Grant(grantee, grantor, privilege, id, grantable);
    }

    public Grant renaming(UnaryOperator<String> newName) {
        return new Grant(newName.apply(grantee), newName.apply(grantor), privilege, column, grantable);
    }

    /** The grants without repeats. Of two that are alike, the grantable one stays. */
    public static List<Grant> merged(Stream<Grant> grants) {
        Map<Grant, Grant> distinct = new LinkedHashMap<>();
        grants.forEach(grant ->
                distinct.merge(grant.withGrantable(false), grant, (one, other) -> one.grantable ? one : other));
        return List.copyOf(distinct.values());
    }
}
