package dev.asterism.compat.console;

import static dev.asterism.compat.jdbc.Sql.await;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.security.GuardedServer;
import dev.asterism.compat.server.CuttingProxy;
import dev.asterism.server.http.DatabaseServer;
import dev.asterism.server.http.ServerOptions;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The console in a real browser, when its session ends, its user changes or its reply is lost. */
@EnabledIfSystemProperty(named = "chromedriver", matches = ".+")
@Timeout(180)
class ConsoleSessionTest {
    /** WebDriver's codes for Control and Enter. */
    private static final String RUN_KEYS = "\uE009\uE007";

    private static final String[] TWO_ORDERS = {
        "CREATE TABLE orders AS SELECT 'real' AS kind",
        "CREATE SCHEMA staging",
        "CREATE TABLE staging.orders AS SELECT 'staged' AS kind"
    };

    private static Browser browser;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        browser = new Browser(System.getProperty("chromedriver"), folder);
    }

    @AfterAll
    static void stop() throws Exception {
        browser.close();
    }

    @AfterEach
    void noScriptFails() throws Exception {
        assertThat(browser.complaints()).allMatch(line -> line.contains("Failed to load resource"));
    }

    private static void execute(String sql, String expected) throws Exception {
        browser.type("#sql", sql + RUN_KEYS);
        browser.await(".result", expected);
    }

    private static void logIn(String user) throws Exception {
        browser.type("#login-user", user);
        browser.type("#login-password", GuardedServer.passwordOf(user));
        browser.click("#log-in");
        browser.await("#who", user);
    }

    /** All that the page holds or has stored, shown or not. */
    private static String everything() throws Exception {
        return browser.evaluate(
                        "return document.body.textContent + document.getElementById('sql').value + JSON.stringify(sessionStorage)")
                .asText();
    }

    private static void assertOnlyTheUserReplacesTheSession(String url) throws Exception {
        browser.type("#sql", "DELETE FROM orders" + RUN_KEYS);
        browser.await("#alert", "Nothing was run");
        browser.await("#ended", "settings");
        browser.screenshot("ended");
        browser.type("#sql", "DELETE FROM orders" + RUN_KEYS);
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
            browser.type("#sql", "DELETE FROM orders" + RUN_KEYS);
            browser.await("#alert", "Nothing was run. The server does not answer");
            try (DatabaseServer second = DatabaseServer.start(
                    first.database(), ServerOptions.loopback(first.server().port()))) {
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
            browser.await("#tables summary", "orders");
            browser.evaluate("document.querySelector('#tables summary button').click()");
            browser.await(".result td", "");
            assertThat(browser.texts(".result td")).startsWith("real");
        }
    }

    @Test
    void theNextUserSeesNothingOfTheLast(@TempDir Path folder) throws Exception {
        try (GuardedServer guarded = new GuardedServer(folder)) {
            browser.open(guarded.server().httpUrl());
            logIn("ada");
            execute("SELECT 'confidential'", "1 row");
            browser.reload();
            logIn("ada");
            browser.await("#colours", "confidential");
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
                browser.type("#sql", "INSERT INTO t VALUES (1)" + RUN_KEYS);
                browser.await("#alert", "may have run");
                assertThat(value(connection, "SELECT count(*) FROM t")).isEqualTo(Integer.toString(++sent));
            }
        }
    }
}
