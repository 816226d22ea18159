package dev.asterism.compat.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.server.cli.Main;
import dev.asterism.server.terminal.Screen;
import java.io.PrintWriter;
import java.io.StringWriter;

/** How a command, run in this JVM, ended. */
record Exit(int status, String out, String err) {
    static Exit asterism(String... arguments) {
        return asterism(Screen.NONE, arguments);
    }

    static Exit asterism(Screen screen, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(screen, new PrintWriter(out), new PrintWriter(err), arguments);
        return new Exit(status, out.toString(), err.toString());
    }

    /** Asserts success, and returns the output. */
    String succeeded() {
        assertThat(status).as(err).isZero();
        return out;
    }

    static void assertOneLine(int status, String part, Exit exit) {
        assertThat(exit.status()).as(exit.err()).isEqualTo(status);
        assertThat(exit.err())
                .startsWith("Error")
                .contains(part)
                .hasLineCount(1)
                .doesNotContain("Exception");
    }
}
