package dev.asterism.compat.attach;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** MariaDB through MariaDB's driver. */
@Tag("mariadb")
@EnabledIfSystemProperty(named = "mariadb.address", matches = ".+")
final class MariadbDriverTest extends MariadbSuite {
    @Override
    String scheme() {
        return "mariadb";
    }
}
