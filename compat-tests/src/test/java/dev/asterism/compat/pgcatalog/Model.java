package dev.asterism.compat.pgcatalog;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** The scripts of these tests, and the ways to a server that they run on. */
final class Model {
    private Model() {}

    static List<String> statements(String script) throws IOException {
        return Splitter.on(";\n")
                .omitEmptyStrings()
                .trimResults()
                .splitToList(Resources.toString(Resources.getResource("pgcatalog/" + script), StandardCharsets.UTF_8));
    }

    static void run(Connection connection, String script) throws IOException, SQLException {
        Sql.run(connection, statements(script).toArray(String[]::new));
    }

    static String uri(LocalServer local) {
        return "postgresql://127.0.0.1:" + local.server().port() + "/asterism?user=ann";
    }

    static Connection throughPgjdbc(LocalServer local) throws SQLException {
        return DriverManager.getConnection("jdbc:" + uri(local));
    }
}
