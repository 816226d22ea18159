package dev.asterism.frameworks.flyway;

import java.sql.SQLException;
import java.util.List;
import org.flywaydb.core.internal.database.base.Schema;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

/** Lists and empties a schema. Names match without regard to case, as in SQL. */
final class FlywaySchema extends Schema<FlywayDatabase, FlywayTable> {
    /** All that stands by itself in a schema: the word for it after {@code DROP}, its name, and a function's parameters. */
    private static final String OBJECTS = """
            SELECT kind, name, parameters FROM (
                SELECT 1, 'STAR SCHEMA', star_schema, star_name, '' FROM information_schema.star_schemas
                UNION ALL
                SELECT 2, replace(table_type, 'BASE ', ''), table_schema, table_name, '' FROM information_schema.tables
                UNION ALL
                SELECT 3, 'SEQUENCE', sequence_schema, sequence_name, '' FROM information_schema.sequences
                UNION ALL
                SELECT 4, 'FUNCTION', nspname, proname, '(' || pg_get_function_identity_arguments(f.oid) || ')'
                FROM pg_catalog.pg_proc AS f JOIN pg_catalog.pg_namespace AS home ON home.oid = pronamespace
                UNION ALL
                SELECT 5, CASE typtype WHEN 'd' THEN 'DOMAIN' ELSE 'TYPE' END, nspname, typname, ''
                FROM pg_catalog.pg_type JOIN pg_catalog.pg_namespace AS home ON home.oid = typnamespace WHERE typtype IN ('d', 'e')
            ) AS objects (turn, kind, home, name, parameters)
            WHERE lower(home) = lower(?) ORDER BY turn""";

    private record Member(String kind, String name, String parameters) {}

    FlywaySchema(JdbcTemplate jdbcTemplate, FlywayDatabase database, String name) {
        super(jdbcTemplate, database, name);
    }

    @Override
    protected boolean doExists() throws SQLException {
        return jdbcTemplate.queryForBoolean(
                "SELECT count(*) > 0 FROM information_schema.schemata WHERE lower(schema_name) = lower(?)", name);
    }

    @Override
    protected boolean doEmpty() throws SQLException {
        return members().isEmpty();
    }

    /** Another program may be starting the same migration. */
    @Override
    protected void doCreate() throws SQLException {
        jdbcTemplate.execute("CREATE SCHEMA IF NOT EXISTS " + this);
    }

    @Override
    protected void doDrop() throws SQLException {
        jdbcTemplate.execute("DROP SCHEMA " + this + " CASCADE");
    }

    /** The schema itself stays, with its owner and grants. */
    @Override
    protected void doClean() throws SQLException {
        for (Member member : members()) {
            jdbcTemplate.execute("DROP %s IF EXISTS %s%s CASCADE"
                    .formatted(member.kind(), database.quote(name, member.name()), member.parameters()));
        }
    }

    @Override
    protected FlywayTable[] doAllTables() throws SQLException {
        return members().stream()
                .filter(member -> member.kind().equals("TABLE"))
                .map(member -> getTable(member.name()))
                .toArray(FlywayTable[]::new);
    }

    @Override
    public FlywayTable getTable(String tableName) {
        return new FlywayTable(jdbcTemplate, database, this, tableName);
    }

    private List<Member> members() throws SQLException {
        return jdbcTemplate.query(
                OBJECTS, row -> new Member(row.getString(1), row.getString(2), row.getString(3)), name);
    }
}
