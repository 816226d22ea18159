import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** Makes a small star in Asterism, mounts it in Calcite, and queries it there. */
public class MountInCalcite {
    private static final String URL = "jdbc:asterism:mem:shop";

    private static final String MODEL = """
            inline:{
              version: '1.0',
              defaultSchema: 'shop',
              schemas: [{
                name: 'shop',
                type: 'custom',
                factory: 'dev.asterism.calcite.AsterismSchemaFactory',
                operand: {url: '%s'}
              }]
            }""".formatted(URL);

    /** Asterism joins and sums. Calcite runs its own INITCAP, and sorts the text. */
    private static final String QUERY = """
            SELECT initcap(town) AS town, sum(units) AS units
            FROM sale JOIN store ON sale.store_id = store.id
            WHERE region = 'north'
            GROUP BY town
            ORDER BY 1""";

    public static void main(String[] arguments) throws SQLException {
        try (Connection asterism = DriverManager.getConnection(URL);
                Statement setUp = asterism.createStatement()) {
            setUp.execute("""
                    CREATE TABLE store (id INTEGER PRIMARY KEY, town TEXT, region TEXT);
                    INSERT INTO store VALUES (0, 'oslo', 'north'), (1, 'bergen', 'north'), (2, 'rome', 'south');
                    CREATE TABLE sale (store_id INTEGER REFERENCES store, units INTEGER);
                    INSERT INTO sale SELECT n % 3, n % 7 FROM generate_series(1, 100000) AS s (n)""");

            Properties options = new Properties();
            options.setProperty("model", MODEL);
            options.setProperty("caseSensitive", "false");
            try (Connection calcite = DriverManager.getConnection("jdbc:calcite:", options)) {
                print(calcite, QUERY);
                print(calcite, "EXPLAIN PLAN FOR " + QUERY);
            }
        }
    }

    private static void print(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            int columns = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                for (int column = 1; column <= columns; column++) {
                    System.out.print(rows.getString(column) + (column < columns ? "\t" : "\n"));
                }
            }
        }
    }
}
