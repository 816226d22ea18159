package dev.asterism.compat.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Arrays through Avatica's own driver. */
class AvaticaArraysTest {
    @ParameterizedTest
    @ValueSource(strings = {"protobuf", "json"})
    void arraysGoBothWays(String form) throws SQLException, IOException {
        try (LocalServer server = LocalServer.start();
                Connection stock =
                        DriverManager.getConnection(server.server().avaticaUrl().replace("protobuf", form));
                PreparedStatement query = stock.prepareStatement(
                        "SELECT ? || 3, ?, 2 = ANY (?), CAST(? AS DATE[]), '{}'::int[], NULL::text[], '{1.50}'::decimal(3, 2)[], '{x}'::bytea[], '{1}'::bigint[], '{2}'::smallint[], '{0.5}'::real[]")) {
            query.setArray(1, stock.createArrayOf("INTEGER", new Integer[] {1, null}));
            query.setArray(2, stock.createArrayOf("VARCHAR", new String[] {"a b", null, ""}));
            query.setArray(3, stock.createArrayOf("BIGINT", new Long[0]));
            query.setString(4, "{2024-02-29}");
            ResultSet row = query.executeQuery();
            assertThat(row.next()).isTrue();
            assertThat(row.getMetaData().getColumnType(1)).isEqualTo(Types.ARRAY);
            assertThat((Object[]) row.getArray(1).getArray()).containsExactly(1, null, 3);
            assertThat((Object[]) row.getArray(2).getArray()).containsExactly("a b", null, "");
            assertThat(row.getBoolean(3)).isFalse();
            assertThat((Object[]) row.getArray(4).getArray()).containsExactly("2024-02-29");
            assertThat((Object[]) row.getArray(5).getArray()).isEmpty();
            assertThat(row.getArray(6)).isNull();
            assertThat((Object[]) row.getArray(7).getArray()).containsExactly(new BigDecimal("1.50"));
            assertThat((Object[]) row.getArray(8).getArray()).containsExactly((Object) new byte[] {'x'});
            assertThat((Object[]) row.getArray(9).getArray()).containsExactly(1L);
            assertThat((Object[]) row.getArray(10).getArray()).containsExactly((short) 2);
            assertThat((Object[]) row.getArray(11).getArray()).containsExactly(0.5f);
        }
    }
}
