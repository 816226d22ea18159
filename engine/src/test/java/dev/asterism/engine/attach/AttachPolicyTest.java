package dev.asterism.engine.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.asterism.storage.catalog.AttachmentDefinition;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only text is compared here; nothing is connected to. */
final class AttachPolicyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        jdbc:x://db/            | jdbc:x://db/crm                    | true
        jdbc:x://db             | jdbc:x://db/crm                    | true
        jdbc:x://db             | jdbc:x://db:5432/crm               | false
        jdbc:x://db:            | jdbc:x://db:5432/crm               | true
        jdbc:x:                 | jdbc:x://any:1/crm                 | true
        jdbc:x://db/?ssl=true   | jdbc:x://db/crm?ssl=true           | true
        jdbc:x://db/?ssl=true   | jdbc:x://db/crm                    | false
        jdbc:x://db/?ssl=true   | jdbc:x://db/crm?ssl=true&factory=y | false
        jdbc:x://db             | jdbc:x://db.example/crm            | false
        jdbc:x://db:543         | jdbc:x://db:5432/crm               | false
        jdbc:x://db/crm         | jdbc:x://db/crm2                   | false
        jdbc:x://db:            | jdbc:x://db:1@other/crm            | false
        jdbc:x://db:            | jdbc:x://db:1,other/crm            | false
        jdbc:x://db/            | jdbc:x://db/crm?factory=y          | false
        jdbc:x://db/            | jdbc:x://db/crm;INIT=y             | false
        jdbc:x://db/            | jdbc:x://db/crm%3Ffactory          | false
        jdbc:x:/data/           | jdbc:x:/data/../other              | false
        jdbc:x://db/            | JDBC:X://db/crm                    | false
        """)
    void matchesWholeNamesAndTheOperatorsOptions(String prefix, String url, boolean allowed) {
        Throwable refusal = catchThrowable(() -> AttachPolicy.allowing(List.of(prefix))
                .check(new AttachmentDefinition("crm", url, null, null, null, null, 1, null)));
        assertThat(refusal == null).isEqualTo(allowed);
    }

    @Test
    void aPrefixMustNameADriver() {
        assertThatThrownBy(() -> AttachPolicy.allowing(List.of("jdbc:"))).hasMessageContaining("must name a driver");
    }
}
