package dev.asterism.compat.privilege;

import dev.asterism.compat.security.GuardedServer;
import dev.asterism.server.http.DatabaseServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The ways into a database. A further protocol is one more constant, and every test of leaks then runs through it. */
enum Protocol {
    EMBEDDED(null),
    OUR_DRIVER(DatabaseServer::url),
    AVATICA(DatabaseServer::avaticaUrl),
    POSTGRESQL(DatabaseServer::postgresqlUrl),
    /** It has no sessions, so tests that need one leave it out. */
    POST_QUERY(DatabaseServer::url);

    @SuppressWarnings("ImmutableEnumChecker") // A method reference.
    private final @Nullable Function<DatabaseServer, String> url;

    Protocol(@Nullable Function<DatabaseServer, String> url) {
        this.url = url;
    }

    /** An empty database, whose statements may use the files of a folder. */
    Team open(Path folder) throws IOException, SQLException {
        if (url == null) {
            return Team.embedded();
        }
        GuardedServer server = new GuardedServer(folder);
        server.database().restrictFiles(List.of(Files.createDirectories(folder.resolve("files"))));
        server.database().allowAttaching(List.of("jdbc:h2:mem:"));
        return this == POST_QUERY ? Team.overHttp(server) : Team.served(server, url.apply(server.server()));
    }
}
