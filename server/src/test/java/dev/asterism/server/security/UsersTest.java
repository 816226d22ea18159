package dev.asterism.server.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.engine.access.Account;
import dev.asterism.engine.access.ScramVerifier;
import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.access.UsersFile;
import dev.asterism.server.security.LoginFailure.Reason;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limits on guesses, with a clock that the test moves. The addresses are only labels. */
class UsersTest {
    private final AtomicLong clock = new AtomicLong();
    private Path file;
    private Users users;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        file = folder.resolve("users");
        UsersFile.write(file, List.of(new Account("ada", UserRole.ADMIN, ScramVerifier.of("right", 1))));
        users = new Users(file, clock::get);
    }

    private void assertRefused(Reason reason, String address, String user, String password) {
        assertThatThrownBy(() -> users.check(address, user, password))
                .isInstanceOfSatisfying(
                        LoginFailure.class,
                        failure -> assertThat(failure.reason()).isEqualTo(reason));
    }

    @Test
    void theLimitHoldsForOneAddressAndOneMinute() throws LoginFailure {
        for (int guess = 0; guess < Guesses.FOR_A_USER; guess++) {
            // The true user's logins in between give no guess back.
            users.check("here", "ada", "right");
            assertRefused(Reason.WRONG, "here", "ada", "guess " + guess);
        }
        assertRefused(Reason.TOO_MANY, "here", "ada", "right");
        assertThat(users.check("there", "ada", "right").name()).isEqualTo("ada");
        clock.addAndGet(Guesses.WINDOW.toNanos() + 1);
        assertThat(users.check("here", "ada", "right").name()).isEqualTo("ada");
    }

    @Test
    void tryingManyNamesIsLimitedToo() throws LoginFailure {
        users.check("here", "ada", "right");
        for (int guess = 0; guess < Guesses.FROM_AN_ADDRESS; guess++) {
            assertRefused(Reason.WRONG, "here", "user" + guess, "right");
        }
        assertRefused(Reason.TOO_MANY, "here", "another", "right");
        assertThat(users.slowHashes()).isEqualTo(1 + Guesses.FROM_AN_ADDRESS);
        assertThat(users.check("here", "ada", "right").name()).isEqualTo("ada");
    }

    @Test
    void aRoleThatChangesDuringALoginIsNotKept() throws IOException, LoginFailure {
        AtomicReference<Users> reloading = new AtomicReference<>();
        // The clock is read after the account is, and before the slow hash.
        reloading.set(new Users(file, () -> {
            try {
                return reloading.get().reload().size();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
        UsersFile.write(file, List.of(new Account("ada", UserRole.READ_ONLY, ScramVerifier.of("right", 1))));
        assertThat(reloading.get().check("here", "ada", "right").role()).isEqualTo(UserRole.READ_ONLY);
    }

    @Test
    void anOldPasswordIsForgotten() throws IOException, LoginFailure {
        users.check("here", "ada", "right");
        assertRefused(Reason.WRONG, "here", "ada", "new");
        UsersFile.write(file, List.of(new Account("ada", UserRole.ADMIN, ScramVerifier.of("new", 1))));
        assertThat(users.reload()).containsExactly("ada");
        assertRefused(Reason.WRONG, "here", "ada", "right");
        assertThat(users.check("here", "ada", "new").name()).isEqualTo("ada");
    }

    @Test
    void aDamagedFileIsNamedButNotQuotedAndChangesNothing() throws IOException, LoginFailure {
        Files.writeString(file, "# users\nada:admin:plain-password\n");
        assertThatThrownBy(users::reload).hasMessageContaining("Line 2 of").hasMessageNotContaining("plain");
        assertThat(users.check("here", "ada", "right").name()).isEqualTo("ada");
    }
}
