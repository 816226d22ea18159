package dev.asterism.engine.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PasswordHashTest {
    /** PostgreSQL 15 made it of "fine pw", written with the ligature of f and i. */
    private static final String POSTGRESQL =
            "SCRAM-SHA-256$4096:HiWqjlZxSzhRXX7GhQVJ9A==$EIcNMGnv4cNhOuGqcc174LXJwBnfX0PjRienKKM+D2M=:BxNuTssKUmlXT2J1E8Hi3ypPd3KkpCexh56gXXHrbHY=";

    private static final String RELEASED =
            "pbkdf2-sha256$600000$ohhjdAUvTiVV+Vm/rJ1l0w$achalwsa2YvUdmJxi1Ru+fk6LBgGKzVbXj0AYf9kdWs";

    @Test
    void postgresqlsVerifierChecksPreparedPasswords() {
        PasswordHash hash = PasswordHash.parse(POSTGRESQL).orElseThrow();
        assertThat(hash.text()).isEqualTo(POSTGRESQL);
        assertThat(List.of("\ufb01ne pw", "fine pw", "fine\u00a0pw")).allMatch(hash::matches);
        assertThat(List.of("", "fine pW", "\u00ad", "\u0007", "\ud800", POSTGRESQL))
                .noneMatch(hash::matches);
    }

    @Test
    void aPasswordThatCannotBePreparedIsTakenAsItIs() {
        for (String password : List.of("bell\u0007\u00e9", "\u00ad", "\ud83e\udd84 unassigned")) {
            assertThat(ScramVerifier.of(password, 1).matches(password)).isTrue();
        }
    }

    @Test
    void tooManyRoundsAreRefused() {
        assertThat(PasswordHash.parse(POSTGRESQL.replace("$4096:", "$100001:"))).isEmpty();
    }

    @Test
    void aHashOfTheFirstReleaseStillChecks() {
        PasswordHash hash = PasswordHash.parse(RELEASED).orElseThrow();
        assertThat(hash.text()).isEqualTo(RELEASED);
        assertThat(hash.matches("released p\u00e4ssword")).isTrue();
    }
}
