package dev.asterism.compat.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.engine.oid.BuiltInType;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The names and ids that our types claim to have in PostgreSQL are those of a real server. */
@Tag("postgresql")
@EnabledIfSystemProperty(named = "postgresql.url", matches = ".+")
class PostgresqlTypesTest {
    @ParameterizedTest
    @EnumSource
    void namesAndIdsAgree(BuiltInType type) throws SQLException {
        try (Connection connection = DriverManager.getConnection(System.getProperty("postgresql.url"))) {
            assertThat(Sql.value(
                            connection,
                            "SELECT concat_ws(', ', typname, format_type(oid, NULL), typarray, typlen, typcategory) FROM pg_type WHERE oid = "
                                    + type.oid()))
                    .isEqualTo(
                            "%s, %s, %d, %d, %s",
                            type.shortName(), type.sqlName(null), type.arrayOid(), type.length(), type.category());
        }
    }
}
