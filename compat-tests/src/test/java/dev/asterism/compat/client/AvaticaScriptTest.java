package dev.asterism.compat.client;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.script.Rendering;
import dev.asterism.compat.script.Script;
import dev.asterism.compat.script.ScriptRunner;
import dev.asterism.compat.script.Step;
import dev.asterism.compat.setup.Target;
import java.io.IOException;
import java.net.URISyntaxException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays every script through Avatica's own driver, allowing for the losses that the manual lists. */
class AvaticaScriptTest {
    private static final Pattern FRACTION = Pattern.compile("(?<=:\\d\\d)\\.\\d{4,}");
    private static final Pattern NOT_FINITE = Pattern.compile("NaN|Infinity");

    static List<Script> scripts() throws IOException, URISyntaxException {
        return Script.all();
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void passesWithProtobuf(Script script) throws SQLException, IOException {
        replay(script, "protobuf");
    }

    @ParameterizedTest
    @MethodSource("scripts")
    @Tag("long")
    void passesWithJson(Script script) throws SQLException, IOException {
        replay(script, "json");
    }

    private static void replay(Script script, String form) throws SQLException, IOException {
        Properties utc = new Properties();
        utc.setProperty("time_zone", "UTC");
        Findings findings = new Findings(script + " " + form);
        try (LocalServer server = LocalServer.start();
                Connection stock =
                        DriverManager.getConnection(server.server().avaticaUrl().replace("protobuf", form), utc)) {
            ScriptRunner runner = new ScriptRunner(Target.of(StockValues.of(stock)), Rendering.EXACT, findings);
            for (Step step : script.steps()) {
                runner.run(List.of(step instanceof Step.Select select ? afterLosses(select, stock, form) : step));
            }
        }
        findings.assertNoFailure();
    }

    private static Step afterLosses(Step.Select step, Connection stock, String form) throws SQLException {
        String expected = String.join("\n", step.expected());
        if (form.equals("json") && NOT_FINITE.matcher(expected).find()) {
            return new Step.Command(step.place(), step.sql());
        }
        if (!FRACTION.matcher(expected).find()) {
            return step;
        }
        try (PreparedStatement query = stock.prepareStatement(step.sql())) {
            List<String> lines = new ArrayList<>();
            for (String line : step.expected()) {
                lines.add(inMilliseconds(line.split("\t", -1), query.getMetaData()));
            }
            return new Step.Select(step.place(), step.sql(), step.types(), step.order(), lines);
        }
    }

    private static String inMilliseconds(String[] row, ResultSetMetaData columns) throws SQLException {
        for (int index = 0; index < row.length; index++) {
            int type = columns.getColumnType(index + 1);
            if (type == Types.TIME || type == Types.TIMESTAMP) {
                row[index] = FRACTION.matcher(row[index])
                        .replaceAll(fraction -> fraction.group().substring(0, 4).replaceAll("\\.?0*$", ""));
            }
        }
        return String.join("\t", row);
    }
}
