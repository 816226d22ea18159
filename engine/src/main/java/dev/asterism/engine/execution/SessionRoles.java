package dev.asterism.engine.execution;

import dev.asterism.engine.access.Account;
import dev.asterism.engine.access.Login;
import dev.asterism.engine.access.LoginStore;
import dev.asterism.engine.access.Rights;
import dev.asterism.engine.access.Roles;
import dev.asterism.storage.catalog.Permissions;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Who a session is: its login, and the roles that {@code SET SESSION AUTHORIZATION} and {@code SET ROLE} have put in its place. */
public final class SessionRoles {
    private record Chosen(
            @Nullable String sessionRole, @Nullable String role) {}

    /** The rights of the session's user, and of its current role. */
    public record Acting(Rights session, Rights current) {}

    private record Known(Chosen chosen, Acting acting) {}

    private final Login login;
    private final Supplier<LoginStore> logins;
    private final Transactions transactions;
    private final Scoped<Chosen> chosen;
    private @Nullable Known known;

    SessionRoles(Login login, Supplier<LoginStore> logins, Transactions transactions) {
        this.login = login;
        this.logins = logins;
        this.transactions = transactions;
        this.chosen = new Scoped<>(new Chosen(null, null), transactions);
    }

    /** Fails if the session has taken a role that it may no longer have. */
    Acting acting(Permissions permissions) {
        Map<String, Account> accounts = transactions.logins().over(logins.get());
        Chosen now = chosen.get();
        if (known == null
                || !known.chosen().equals(now)
                || !known.acting().current().roles().areOf(permissions, accounts)) {
            known = new Known(now, resolve(now, new Roles(permissions, accounts)));
        }
        return known.acting();
    }

    /** The rights of the current role, for which no transaction has to begin. */
    public Rights rights() {
        return acting(transactions.permissions()).current();
    }

    /** As {@link #rights}, by what is committed. Any thread may ask. */
    public Rights committedRights(Permissions committed) {
        return resolve(chosen.get(), new Roles(committed, logins.get().accounts()))
                .current();
    }

    private Acting resolve(Chosen wanted, Roles roles) {
        Rights user = roles.rightsOf(login);
        String sessionRole = wanted.sessionRole();
        String role = wanted.role();
        Rights session = sessionRole == null ? user : become(user, sessionRole, user.isAdmin());
        return new Acting(session, role == null ? session : become(session, role, session.mayBecome(role)));
    }

    private static Rights become(Rights from, String role, boolean allowed) {
        if (allowed && from.roles().exists(role)) {
            return from.roles().rightsOf(role);
        } else if (role.equals(from.user()) && !from.isAdmin()) {
            return from;
        }
        throw new AsterismException(SqlState.NOT_ALLOWED, "permission denied to act as role \"%s\"".formatted(role));
    }

    /** Null goes back to the session's user, or to the login. */
    public void set(@Nullable String role, boolean session, boolean local) {
        UnaryOperator<Chosen> change = old -> session ? new Chosen(role, null) : new Chosen(old.sessionRole(), role);
        if (role != null) {
            Roles roles = roles(transactions.permissions());
            if (!roles.exists(role)) {
                throw new AsterismException(
                        SqlState.INVALID_PARAMETER_VALUE, "role \"%s\" does not exist".formatted(role));
            }
            resolve(change.apply(chosen.get()), roles);
        }
        transactions.onRollBack(chosen.restorer());
        chosen.change(change, local);
    }

    /** The name of the current role, whether or not the session may still have it. */
    public String currentName() {
        Chosen now = chosen.get();
        return Objects.requireNonNullElse(now.role(), Objects.requireNonNullElse(now.sessionRole(), login.user()));
    }

    /** Whether the session depends on a role, which therefore must keep its name. */
    public boolean uses(String role) {
        Chosen now = chosen.get();
        return role.equals(now.role())
                || role.equals(now.sessionRole())
                || (login.checked() && role.equals(login.user()));
    }

    /** The roles of some permissions, with the logins as this session's transaction sees them. */
    public Roles roles(Permissions permissions) {
        return new Roles(permissions, transactions.logins().over(logins.get()));
    }

    /** Changes the logins when the transaction commits. */
    public void editLogins(Consumer<Map<String, Account>> change, Runnable afterCommit) {
        transactions.logins().add(logins.get(), change, afterCommit);
    }
}
