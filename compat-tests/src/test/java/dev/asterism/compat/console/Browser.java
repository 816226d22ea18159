package dev.asterism.compat.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.asterism.compat.jdbc.Sql;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Headless Chromium, driven through the W3C's WebDriver protocol. It can reach nothing but 127.0.0.1. */
final class Browser implements AutoCloseable {
    // WebDriver's codes for keys.
    static final String TAB = "\uE004";
    static final String ENTER = "\uE007";
    static final String CONTROL = "\uE009";
    static final String ESCAPE = "\uE00C";
    static final String DOWN = "\uE015";

    private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> FLAGS = List.of(
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--disable-background-networking",
            // Chromedriver can wait for ever on a page that Chromium has frozen on leaving it.
            "--disable-back-forward-cache",
            "--disable-renderer-backgrounding",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process driver;
    private final Path downloads;
    private String address;

    Browser(String chromedriver, Path folder) throws Exception {
        downloads = Files.createDirectories(folder.resolve("downloads"));
        Path log = folder.resolve("chromedriver.log");
        driver = new ProcessBuilder(chromedriver, "--port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            Sql.await(() ->
                    !driver.isAlive() || STARTED.matcher(Files.readString(log)).find());
            Matcher started = STARTED.matcher(Files.readString(log));
            assertThat(started.find()).as(Files.readString(log)).isTrue();
            address = "http://127.0.0.1:" + started.group(1) + "/session";
            Map<String, Object> wanted =
                    Map.of("goog:chromeOptions", Map.of("args", FLAGS), "goog:loggingPrefs", Map.of("browser", "ALL"));
            address += "/"
                    + post("", Map.of("capabilities", Map.of("alwaysMatch", wanted)))
                            .get("sessionId")
                            .asText();
            useWideScreen();
            devTools("Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", downloads.toString()));
        } catch (Exception | AssertionError e) {
            stopProcesses();
            throw e;
        }
    }

    /** Loads a page anew. */
    void open(String url) throws Exception {
        if (url.contains("#")) {
            // A page that is open would only follow the fragment.
            post("/url", Map.of("url", "about:blank"));
        }
        post("/url", Map.of("url", url));
    }

    void reload() throws Exception {
        post("/refresh", Map.of());
    }

    void click(String selector) throws Exception {
        post(element(selector) + "/click", Map.of());
    }

    /** Replaces a field's text, key by key. */
    void type(String selector, String keys) throws Exception {
        String element = element(selector);
        post(element + "/clear", Map.of());
        post(element + "/value", Map.of("text", keys));
    }

    /** Clicks the first visible element that matches and has exactly this text. */
    void click(String selector, String text) throws Exception {
        await(selector, text);
        JsonNode found = evaluate(
                "return [...document.querySelectorAll(arguments[0])].find(e => e.checkVisibility() && e.textContent === arguments[1])",
                selector,
                text);
        post("/element/" + found.elements().next().asText() + "/click", Map.of());
    }

    /** Types into whatever has the focus. */
    void press(String keys) throws Exception {
        act(
                "key",
                keys.codePoints()
                        .mapToObj(Character::toString)
                        .flatMap(key -> Stream.of(key("keyDown", key), key("keyUp", key)))
                        .toList());
    }

    /** Presses a key while another is held. */
    void press(String held, String key) throws Exception {
        act("key", List.of(key("keyDown", held), key("keyDown", key), key("keyUp", key), key("keyUp", held)));
    }

    /** Presses Tab until an element that matches has the focus. */
    void tabTo(String selector) throws Exception {
        await(selector, "");
        for (int presses = 0; !hasFocus(selector); presses++) {
            assertThat(presses).as("presses of Tab to reach " + selector).isLessThan(80);
            press(TAB);
        }
    }

    boolean hasFocus(String selector) throws Exception {
        return evaluate("return document.activeElement.matches(arguments[0])", selector)
                .asBoolean();
    }

    /** Drags the mouse along a line of the window. */
    void drag(int fromX, int toX, int y) throws Exception {
        act(
                "pointer",
                List.of(
                        Map.of("type", "pointerMove", "x", fromX, "y", y),
                        Map.of("type", "pointerDown", "button", 0),
                        Map.of("type", "pointerMove", "x", (fromX + toX) / 2, "y", y),
                        Map.of("type", "pointerMove", "x", toX, "y", y),
                        Map.of("type", "pointerUp", "button", 0)));
    }

    /** Gives files to a file field, which may be hidden. */
    void choose(String selector, Path... files) throws Exception {
        JsonNode field = post("/element", Map.of("using", "css selector", "value", selector));
        post(
                "/element/" + field.elements().next().asText() + "/value",
                Map.of("text", Stream.of(files).map(Path::toString).collect(Collectors.joining("\n"))));
    }

    /** Waits for a download, and moves it out of the way of the next one of that name. */
    Path downloaded(String name) throws Exception {
        Path file = downloads.resolve(name);
        Sql.await(() -> Files.exists(file) && Files.size(file) > 0);
        return Files.move(file, Files.createTempDirectory(downloads, "kept").resolve(name));
    }

    private static Map<String, Object> key(String type, String key) {
        return Map.of("type", type, "value", key);
    }

    private void act(String device, List<Map<String, Object>> actions) throws Exception {
        post("/actions", Map.of("actions", List.of(Map.of("type", device, "id", device, "actions", actions))));
    }

    /** The value that a function's body returns. A promise is waited for. */
    JsonNode evaluate(String body, Object... arguments) throws Exception {
        return post("/execute/sync", Map.of("script", body, "args", arguments));
    }

    /** The text of each visible element that matches. */
    List<String> texts(String selector) throws Exception {
        List<String> texts = new ArrayList<>();
        evaluate(
                        "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.textContent)",
                        selector)
                .forEach(text -> texts.add(text.asText()));
        return texts;
    }

    /** Waits until a visible element that matches holds the text. */
    void await(String selector, String part) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (texts(selector).stream().noneMatch(text -> text.contains(part))) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("no %s with \"%s\" in %s; %s"
                        .formatted(selector, part, evaluate("return document.body.innerText"), complaints()));
            }
            Thread.sleep(50);
        }
    }

    /** What the browser has written to its console since the last call. */
    List<String> complaints() throws Exception {
        return post("/se/log", Map.of("type", "browser")).findValuesAsText("message");
    }

    void useWideScreen() throws Exception {
        setSize(1280, 760);
    }

    void setSize(int width, int height) throws Exception {
        devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    void useScheme(String lightOrDark) throws Exception {
        devTools(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", lightOrDark))));
    }

    /** Saves a picture of the page under target/screenshots. */
    void screenshot(String name) throws Exception {
        byte[] picture =
                Base64.getDecoder().decode(send(request("/screenshot").GET()).asText());
        Files.write(Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".png"), picture);
    }

    private void devTools(String command, Map<String, Object> parameters) throws Exception {
        post("/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
    }

    private String element(String selector) throws Exception {
        await(selector, "");
        return "/element/"
                + post("/element", Map.of("using", "css selector", "value", selector))
                        .elements()
                        .next()
                        .asText();
    }

    private JsonNode post(String path, Map<String, Object> body) throws IOException, InterruptedException {
        return send(request(path).POST(HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body))));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(address + path)).timeout(PATIENCE.multipliedBy(3));
    }

    private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        JsonNode value = JSON.readTree(response.body()).get("value");
        assertThat(response.statusCode()).as(value.path("message").asText()).isEqualTo(200);
        return value;
    }

    private void stopProcesses() {
        driver.descendants().forEach(ProcessHandle::destroy);
        driver.destroy();
    }

    @Override
    public void close() throws IOException {
        try {
            send(request("").DELETE());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            stopProcesses();
        }
    }
}
