package dev.asterism.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class WarmUpTest {
    @Test
    void runsEveryKindOfQueryAndStopsWhenUnwanted() throws SQLException {
        AtomicInteger asked = new AtomicInteger();
        assertThat(WarmUp.run(() -> asked.incrementAndGet() <= 10)).isEqualTo(5);
        assertThat(WarmUp.run(() -> false)).isZero();
    }
}
