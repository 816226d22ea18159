package dev.asterism.compat.console;

import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.security.GuardedServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** For tests of the console in a real browser, which the profile {@code console} turns on. Each class gets a server with logins. */
@Timeout(180)
abstract class InBrowser {
    static final String MARKUP = "<img src=x onerror=document.title=1>";
    static final String EDITOR = "document.querySelector('.CodeMirror').CodeMirror";

    static GuardedServer guarded;
    static Connection admin;
    static Browser browser;
    static Path folder;

    @BeforeAll
    static void start(@TempDir Path temporary) throws Exception {
        folder = temporary;
        guarded = new GuardedServer(folder);
        admin = guarded.connect("ada");
        // She has only what a test grants her.
        run(admin, "CREATE USER nora PASSWORD '" + GuardedServer.passwordOf("nora") + "'");
        browser = new Browser(System.getProperty("chromedriver"), folder);
    }

    @AfterAll
    static void stop() throws Exception {
        try {
            browser.close();
        } finally {
            admin.close();
            guarded.close();
        }
    }

    /** A script's error, and any breach of the page's policy, would show here. */
    @AfterEach
    void noScriptFails() throws Exception {
        assertThat(browser.complaints())
                .allMatch(line -> line.contains("Failed to load resource") && !line.contains("404"));
    }

    static void submit(String user, String password) throws Exception {
        browser.await("#login", "Log in");
        browser.evaluate("document.getElementById('login').reset(); document.getElementById('login-user').focus()");
        browser.press(user + Browser.TAB + password + Browser.ENTER);
    }

    static void logIn(String user) throws Exception {
        submit(user, GuardedServer.passwordOf(user));
        browser.await("#who", user);
        browser.await("nav [aria-current]", "");
    }

    /** Loads the page anew, at a fragment such as {@code #stars}, and logs in. */
    static void open(String user, String fragment) throws Exception {
        browser.open(guarded.server().httpUrl() + "/" + fragment);
        logIn(user);
    }

    static void show(String view) throws Exception {
        browser.click("nav [href^='#" + view + "']");
    }

    /** Replaces the editor's text, and leaves the cursor at its end. */
    static void write(String sql) throws Exception {
        browser.await(".CodeMirror", "");
        browser.evaluate(
                "const editor = " + EDITOR
                        + "; editor.setValue(arguments[0]); editor.execCommand('goDocEnd'); editor.focus()",
                sql);
    }

    static String written() throws Exception {
        return browser.evaluate("return " + EDITOR + ".getValue()").asText();
    }

    static void send(String sql) throws Exception {
        write(sql);
        browser.press(Browser.CONTROL, Browser.ENTER);
    }

    static void execute(String sql, String expected) throws Exception {
        send(sql);
        browser.await(".result", expected);
    }

    /** Whether the visible elements that match lie wholly within a container. */
    static boolean liesWithin(String selector, String container) throws Exception {
        return browser.evaluate("""
                const outer = document.querySelector(arguments[1]).getBoundingClientRect();
                const all = [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.getBoundingClientRect());
                return all.length > 0 && all.every(inner => inner.left >= outer.left - 1 && inner.right <= outer.right + 1
                  && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1)""", selector, container).asBoolean();
    }

    static void assertNothingBecameMarkup() throws Exception {
        assertThat(browser.evaluate(
                                "return document.title + document.querySelectorAll('main img, aside img, dialog img, b, i').length")
                        .asText())
                .isEqualTo("Asterism0");
    }

    /** Saves the view in both schemes, on a wide screen and a phone's, and checks that it fits the phone. */
    static void screenshots(String name) throws Exception {
        for (String scheme : List.of("dark", "light")) {
            browser.useScheme(scheme);
            browser.setSize(390, 780);
            awaitDrawing();
            assertThat(liesWithin("header a, header button", "#app")).isTrue();
            assertThat(browser.evaluate(
                                    "return [document.documentElement, ...document.querySelectorAll('section')].every(e => e.scrollWidth <= e.clientWidth)")
                            .asBoolean())
                    .as("%s fits a phone's width", name)
                    .isTrue();
            browser.screenshot(name + "-narrow-" + scheme);
            browser.useWideScreen();
            awaitDrawing();
            browser.screenshot(name + "-wide-" + scheme);
        }
    }

    private static void awaitDrawing() throws Exception {
        browser.evaluate(
                "return new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(0))))");
    }
}
