package dev.asterism.jdbc.url;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseUrlTest {
    @Test
    void eachKindIsRead() throws SQLException {
        assertThat(DatabaseUrl.parse("jdbc:asterism://localhost").target())
                .isEqualTo(new DatabaseUrl.Server("localhost", 8765));
        assertThat(DatabaseUrl.parse("jdbc:asterism://[::1]:9/asterism").target())
                .isEqualTo(new DatabaseUrl.Server("[::1]", 9));
        assertThat(DatabaseUrl.parse("jdbc:asterism:file:my data/50%").target())
                .isEqualTo(new DatabaseUrl.Folder(Path.of("my data/50%")));
        assertThat(DatabaseUrl.parse("jdbc:asterism:mem:?Time_Zone=+02:00&user=a%26b"))
                .isEqualTo(new DatabaseUrl(new DatabaseUrl.Memory(""), Map.of("time_zone", "+02:00", "user", "a&b")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "file:",
                "tcp://h",
                "//",
                "//h:x",
                "//h:70000",
                "//h/other",
                "//u:secret@h",
                "mem:?secret",
                "mem:?password=secret%"
            })
    void aBadUrlIsRefusedWithoutShowingItsSecrets(String rest) {
        assertThatThrownBy(() -> DatabaseUrl.parse(DatabaseUrl.PREFIX + rest))
                .hasFieldOrPropertyWithValue("SQLState", "08001")
                .hasMessageNotContaining("secret");
    }
}
