package dev.asterism.compat.console;

import static dev.asterism.compat.jdbc.Sql.await;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.server.CuttingProxy;
import dev.asterism.server.http.DatabaseServer;
import dev.asterism.server.http.ServerOptions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The console in a real browser, when its session ends, its user changes or its reply is lost. */
@EnabledIfSystemProperty(named = "chromedriver", matches = ".+")
class ConsoleSessionTest extends InBrowser {
    private static final String[] TWO_ORDERS = {
        "CREATE TABLE orders AS SELECT 'real' AS kind",
        "CREATE SCHEMA staging",
        "CREATE TABLE staging.orders AS SELECT 'staged' AS kind"
    };

    /** All that the page holds or has stored, shown or not. */
    private static String everything() throws Exception {
        return browser.evaluate(
                        "return document.body.textContent + " + EDITOR + ".getValue() + JSON.stringify(sessionStorage)")
                .asText();
    }

    private static void assertOnlyTheUserReplacesTheSession(String url) throws Exception {
        send("DELETE FROM orders");
        browser.await("#alert", "Nothing was run");
        browser.await("#ended", "settings");
        browser.screenshot("ended");
        send("DELETE FROM orders");
        browser.click("#new-session");
        execute("SELECT kind FROM orders", "real");
        try (Connection connection = DriverManager.getConnection(url)) {
            assertThat(value(connection, "SELECT count(*) FROM orders, staging.orders s"))
                    .isEqualTo("1");
        }
    }

    @Test
    void nothingRunsUnaskedAfterARestart() throws Exception {
        try (LocalServer first = LocalServer.start()) {
            try (Connection connection = first.connect()) {
                run(connection, TWO_ORDERS);
            }
            browser.open(first.server().httpUrl());
            execute("SET search_path = staging", "Done");
            first.server().close();
            send("DELETE FROM orders");
            browser.await("#alert", "Nothing was run. The server does not answer");
            try (DatabaseServer second = DatabaseServer.start(
                    first.database(), ServerOptions.loopback(first.server().port()))) {
                browser.click("#refresh");
                await(() -> browser.texts("#alert").isEmpty());
                assertOnlyTheUserReplacesTheSession(second.url());
            }
        }
    }

    @Test
    void nothingRunsUnaskedAfterAnIdleTimeout() throws Exception {
        try (LocalServer server =
                LocalServer.start(new ServerOptions("127.0.0.1", 0, Set.of(), Duration.ofSeconds(5), 1 << 20))) {
            try (Connection connection = server.connect()) {
                run(connection, TWO_ORDERS);
            }
            browser.open(server.server().httpUrl());
            execute("SET search_path = staging", "Done");
            await(() -> server.database().activity().sessions().findAny().isEmpty());
            browser.click("nav [href='#activity']");
            browser.await("#recent", "search_path");
            browser.click("nav [href='#query']");
            assertOnlyTheUserReplacesTheSession(server.server().url());
        }
    }

    @Test
    void theRowsButtonReadsItsOwnTable() throws Exception {
        try (LocalServer server = LocalServer.start();
                Connection connection = server.connect()) {
            run(connection, TWO_ORDERS);
            browser.open(server.server().httpUrl());
            execute("SET search_path = staging", "Done");
            browser.tabTo("#tables .entry .plain");
            browser.press(Browser.TAB + Browser.ENTER);
            browser.await(".result td", "");
            assertThat(browser.texts(".result td")).startsWith("real");
        }
    }

    @Test
    void theNextUserSeesNothingOfTheLast() throws Exception {
        browser.open(guarded.server().httpUrl());
        logIn("ada");
        execute("SELECT 'confidential'", "1 row");
        browser.reload();
        logIn("ada");
        browser.await(".CodeMirror", "confidential");
        browser.reload();
        logIn("will");
        assertThat(everything()).doesNotContain("confidential");

        execute("SELECT upper('confidential')", "CONFIDENTIAL");
        guarded.remove("will");
        await(() -> guarded.database()
                .activity()
                .sessions()
                .noneMatch(session -> session.login().user().equals("will")));
        browser.click("#refresh");
        browser.await("#login-error", "log in again");
        browser.screenshot("logged-out");
        logIn("rita");
        assertThat(everything()).doesNotContainIgnoringCase("confidential");

        execute("SELECT 'confidential'", "1 row");
        browser.click("#log-out");
        browser.await("#login", "Log in");
        assertThat(everything()).doesNotContain("confidential");
    }

    @Test
    void aWriteWhoseReplyIsLostRunsOnceAndSaysSo() throws Exception {
        try (LocalServer server = LocalServer.start();
                Connection connection = server.connect();
                CuttingProxy proxy = new CuttingProxy(server.server().port(), "INSERT")) {
            run(connection, "CREATE TABLE t (i INT)");
            browser.open("http://127.0.0.1:" + proxy.port());
            int sent = 0;
            // After a cut before any of the reply, the browser itself sends the request again.
            for (CuttingProxy.Cut cut :
                    new CuttingProxy.Cut[] {CuttingProxy.Cut.BEFORE_REPLY, CuttingProxy.Cut.WITHIN_REPLY}) {
                execute("SELECT 1", "1 row");
                proxy.cut(cut, 1);
                send("INSERT INTO t VALUES (1)");
                browser.await("#alert", "may have run");
                assertThat(value(connection, "SELECT count(*) FROM t")).isEqualTo(Integer.toString(++sent));
            }
        }
    }
}
