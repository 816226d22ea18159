package dev.asterism.jdbc.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlScriptTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "'a;''?'",
                "\"a;\"\"?\"",
                "E'\\';?'",
                "'\\'",
                "$$;?$$",
                "$x$ $$;? $x$",
                "1 /* ; /* ? */ ; */",
                "1 -- ;?\n",
                "a$b$c"
            })
    void quotesAndCommentsHideSemicolonsAndParameters(String piece) {
        String script = "SELECT " + piece + "; SELECT ?";
        assertThat(SqlScript.split(script))
                .extracting(SqlScript.Part::sql)
                .containsExactly("SELECT " + piece, "SELECT ?");
        assertThat(SqlText.countParameters(script)).isEqualTo(1);
    }

    @Test
    void emptyStatementsAreDroppedAndLinesCounted() {
        assertThat(SqlScript.split(";; -- first\r\nA;\n\n/* c */ B\n; -- end"))
                .containsExactly(new SqlScript.Part("A", 2, 13), new SqlScript.Part("B\n", 4, 25));
    }

    @ParameterizedTest
    @ValueSource(strings = {"A", "A; B", "A; 'x;", "A; /* x;", "A -- ;", "A $$;", "A E'\\"})
    void anOpenStatementQuoteOrCommentIsIncomplete(String script) {
        assertThat(SqlScript.isComplete(script)).isFalse();
    }

    @Test
    void escapesAreTranslatedInPlace() {
        assertThat(SqlText.translateEscapes("{oj a JOIN b ON {fn x('{oj }')} LIKE y {escape '!'}} {limit 1}"))
                .isEqualTo("    a JOIN b ON {fn x('{oj }')} LIKE y  escape '!'    limit 1 ");
    }
}
