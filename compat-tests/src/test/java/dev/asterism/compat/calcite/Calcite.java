package dev.asterism.compat.calcite;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.asterism.compat.jdbc.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Opens stock Calcite over a model, as a user's program does. */
final class Calcite {
    private Calcite() {}

    static Map<String, Object> asterism(String name, Map<String, String> operand) {
        return Map.of(
                "name",
                name,
                "type",
                "custom",
                "factory",
                "dev.asterism.calcite.AsterismSchemaFactory",
                "operand",
                operand);
    }

    static Connection over(String url) throws SQLException {
        return open("", List.of(asterism("db", Map.of("url", url))));
    }

    /** The first schema is the default one. */
    static Connection open(String options, List<Map<String, Object>> schemas) throws SQLException {
        Properties properties = new Properties();
        Map<String, Object> model =
                Map.of("version", "1.0", "defaultSchema", schemas.get(0).get("name"), "schemas", schemas);
        properties.setProperty("model", "inline:" + new ObjectMapper().valueToTree(model));
        properties.setProperty("caseSensitive", "false");
        return DriverManager.getConnection("jdbc:calcite:" + options, properties);
    }

    static String plan(Connection calcite, String query) throws SQLException {
        return Sql.value(calcite, "EXPLAIN PLAN FOR " + query);
    }
}
