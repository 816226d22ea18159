package dev.asterism.compat.attach;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** MariaDB through MySQL's driver. */
@Tag("mariadb")
@EnabledIfSystemProperty(named = "mariadb.address", matches = ".+")
final class MysqlDriverTest extends MariadbSuite {
    @Override
    String scheme() {
        return "mysql";
    }
}
