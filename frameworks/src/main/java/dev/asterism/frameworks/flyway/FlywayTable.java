package dev.asterism.frameworks.flyway;

import java.sql.SQLException;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

/** A table, as Flyway finds and drops one. */
final class FlywayTable extends Table<FlywayDatabase, FlywaySchema> {
    FlywayTable(JdbcTemplate jdbcTemplate, FlywayDatabase database, FlywaySchema schema, String name) {
        super(jdbcTemplate, database, schema, name);
    }

    @Override
    protected boolean doExists() throws SQLException {
        return jdbcTemplate.queryForBoolean("""
                SELECT count(*) > 0 FROM information_schema.tables
                WHERE lower(table_schema) = lower(?) AND lower(table_name) = lower(?) AND table_type = 'BASE TABLE'
                """, schema.getName(), name);
    }

    @Override
    protected void doDrop() throws SQLException {
        jdbcTemplate.execute("DROP TABLE " + this + " CASCADE");
    }

    /** {@link FlywayConnection#lock} already keeps other migrations out. */
    @Override
    protected void doLock() {}
}
