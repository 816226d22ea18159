package dev.asterism.compat.command;

import static dev.asterism.compat.command.Exit.assertOneLine;
import static dev.asterism.compat.command.Exit.asterism;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code asterism load}, into a folder and through a server that may use no files. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class LoadCommandTest {
    @Parameter
    boolean remote;

    @TempDir
    Path folder;

    private LocalServer server;
    private String url;
    private Connection connection;

    @BeforeEach
    void open() throws SQLException, IOException {
        server = LocalServer.start();
        server.database().restrictFiles(List.of());
        url = remote ? server.server().url() : "jdbc:asterism:file:" + folder.resolve("data");
        connection = DriverManager.getConnection(url);
        Sql.run(connection, "CREATE TABLE t (n INTEGER, day DATE)");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
        server.close();
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    @Test
    void passesItsOptionsOn() throws SQLException, IOException {
        String file = file("a.txt", "1!01/02/2024\n?!13/02/2024\n");
        assertThat(asterism(
                                "load",
                                url,
                                "t",
                                file,
                                "--delimiter",
                                "!",
                                "--no-header",
                                "--null",
                                "?",
                                "--date-order",
                                "DMY")
                        .succeeded())
                .startsWith("Loaded 2 rows into t in ");
        assertThat(Sql.rows(connection, "SELECT * FROM t")).containsExactly("1|2024-02-01", "null|2024-02-13");
    }

    @Test
    void makesAMissingTableAndSaysWhatItDetected() throws SQLException, IOException {
        Exit exit = asterism("load", url, "\"New Shops\"", file("shops.csv", "zip;takings\n0150;1,50\n0151;12,25\n"));
        assertThat(exit.succeeded()).startsWith("Loaded 2 rows into the new table \"New Shops\"");
        assertThat(exit.err()).contains(";", "takings");
        assertThat(Sql.rows(connection, "SELECT zip, takings * 2 FROM \"New Shops\""))
                .containsExactly("0150|3.00", "0151|24.50");
    }

    @Test
    void aFolderStandsForItsDataFiles() throws SQLException, IOException {
        for (String year : List.of("2023", "2024")) {
            Files.createDirectories(folder.resolve("in/yr=" + year));
            file("in/yr=" + year + "/a.csv", "n\n7\n");
        }
        file("in/_SUCCESS", "");
        asterism("load", url, "years", folder.resolve("in").toString()).succeeded();
        assertThat(Sql.rows(connection, "SELECT n, yr + 1 FROM years")).containsExactly("7|2024", "7|2025");
    }

    @Test
    void badRowsGoToAFileOfTheClientOnRequest() throws IOException {
        Path rejects = folder.resolve("rejects.csv");
        String file = file("a.csv", "n,day\n1,2024-01-01\ntwo,2024-01-02\n");
        assertThat(asterism("load", url, "t", file, "--rejects", rejects.toString())
                        .succeeded())
                .contains("Loaded 1 row", "1 bad row went to");
        assertThat(Files.readString(rejects)).contains("two");
    }

    @Test
    void severalFilesLoadTogetherOrNotAtAll() throws SQLException, IOException {
        String good = file("good.csv", "n,day\n1,2024-01-01\n");
        assertOneLine(
                1,
                "none.csv",
                asterism("load", url, "t", good, folder.resolve("none.csv").toString()));
        Exit failed = asterism("load", url, "t", good, file("bad.csv", "n,day\n2,2024-01-02\nthree,2024-01-03\n"));
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.err()).contains("bad.csv", "line 3", "three");
        assertThat(Sql.rows(connection, "SELECT * FROM t")).isEmpty();

        assertThat(asterism("load", url, "t", good, good).succeeded()).startsWith("Loaded 2 rows");
        assertThat(Sql.rows(connection, "SELECT * FROM t")).hasSize(2);
    }
}
