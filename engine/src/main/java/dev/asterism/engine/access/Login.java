package dev.asterism.engine.access;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.Map;

/**
 * A user, and its built-in role.
 *
 * @param checked whether it proved who it is. If not, its name is only a label, and stands for no role.
 */
public record Login(String user, UserRole role, boolean checked) {
    private static final String DEFAULT_USER = "asterism";

    public Login(String user, UserRole role) {
        this(user, role, true);
    }

    /** Where there are no logins, a client may do everything, under whatever name its options give. */
    public static Login unchecked(Map<String, String> options) {
        String user = options.getOrDefault("user", "");
        return new Login(user.isEmpty() ? DEFAULT_USER : user, UserRole.ADMIN, false);
    }

    /** Throws {@code 42501} unless the user has the role. The action begins the message. */
    public void require(UserRole needed, String action) {
        if (!role.includes(needed)) {
            throw new AsterismException(
                    SqlState.NOT_ALLOWED,
                    "%s needs the role %s, and user \"%s\" is %s"
                            .formatted(
                                    action,
                                    needed.label(),
                                    user,
                                    role == UserRole.NONE ? "no member of it" : role.label()));
        }
    }

    /** Whether this user may see and end the sessions of another. */
    public boolean oversees(Login other) {
        return role == UserRole.ADMIN || user.equals(other.user);
    }
}
