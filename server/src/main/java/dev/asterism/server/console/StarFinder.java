package dev.asterism.server.console;

import com.fasterxml.jackson.databind.JsonNode;
import dev.asterism.jdbc.text.SqlText;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Proposes a star for tables that were just loaded. Its joins are all {@code LEFT}, so that it never loses a fact. */
final class StarFinder {
    private static final int MAX_TABLES = 20;
    private static final int MAX_JOINS = 40;

    /** The statements that add the missing keys and declare the star, and the evidence for each join. */
    record Star(String name, String sql, List<Join> joins) {}

    /** Of the table's rows, so many have a match. */
    record Join(String table, String column, String parent, String key, long rows, long matched) {}

    /** A table in a star, with the tables on the way to it. Only the fact has no link. */
    private record Role(
            String name, List<TableSurvey> path, @Nullable Role referrer, LinkFinder.@Nullable Link link) {
        TableSurvey table() {
            return path.get(path.size() - 1);
        }
    }

    private final OwnQueries queries;
    private final String schema;
    private final List<String> loaded;
    private final Map<TableSurvey, List<LinkFinder.Link>> links = new HashMap<>();

    StarFinder(OwnQueries queries, String schema, List<String> loaded) {
        this.queries = queries;
        this.schema = schema;
        this.loaded = loaded;
    }

    /** Empty unless there is a star that has a loaded table, and that is not declared yet. */
    Optional<Star> find() throws SQLException {
        List<TableSurvey> tables = survey();
        LinkFinder finder = new LinkFinder(queries, tables);
        for (TableSurvey table : tables) {
            links.put(table, finder.linksFrom(table));
        }
        Optional<List<Role>> best = tables.stream()
                .filter(table -> tables.stream().noneMatch(other -> isDimensionOf(table, other)))
                .map(this::rolesAround)
                .filter(roles -> roles.size() > 1
                        && roles.stream()
                                .anyMatch(role -> loaded.contains(role.table().name())))
                .max(Comparator.comparing(roles -> roles.get(0).table().rows()));
        return best.isEmpty() || isDeclared(best.get()) ? Optional.empty() : Optional.of(star(best.get()));
    }

    /** The loaded tables, and as many others of the schema as there is room for. */
    private List<TableSurvey> survey() throws SQLException {
        List<String> names = new ArrayList<>();
        for (JsonNode row : queries.rows(Listing.TABLES.sql(List.of()))) {
            if (row.get(0).asText().equals(schema)
                    && row.get(2).asText().equals("BASE TABLE")
                    && row.get(4).asBoolean()) {
                names.add(row.get(1).asText());
            }
        }
        names.sort(Comparator.comparing(name -> !loaded.contains(name)));
        List<TableSurvey> tables = new ArrayList<>();
        for (String name :
                names.size() < 2 ? List.<String>of() : names.subList(0, Math.min(MAX_TABLES, names.size()))) {
            tables.add(TableSurvey.of(queries, schema, name));
        }
        return tables;
    }

    private List<LinkFinder.Link> linksOf(TableSurvey table) {
        return links.getOrDefault(table, List.of());
    }

    /** A dimension may be the larger table, but then it has fewer links. */
    private boolean isDimensionOf(TableSurvey table, TableSurvey other) {
        return linksOf(other).stream().anyMatch(link -> link.parent().equals(table))
                && (other.rows() > table.rows()
                        || linksOf(other).size() > linksOf(table).size());
    }

    /** The fact, and then the nearest tables first. */
    private List<Role> rolesAround(TableSurvey fact) {
        List<Role> roles = new ArrayList<>(List.of(new Role(fact.name(), List.of(fact), null, null)));
        for (int next = 0; next < roles.size(); next++) {
            Role role = roles.get(next);
            for (LinkFinder.Link link : linksOf(role.table())) {
                if (roles.size() <= MAX_JOINS && !role.path().contains(link.parent())) {
                    List<TableSurvey> path = Stream.concat(role.path().stream(), Stream.of(link.parent()))
                            .toList();
                    roles.add(new Role(
                            unused(
                                    roleName(role, link, roles),
                                    roles.stream().map(Role::name).toList()),
                            path,
                            role,
                            link));
                }
            }
        }
        return roles;
    }

    /** A table goes by its own name, unless it plays several roles. */
    private String roleName(Role referrer, LinkFinder.Link link, List<Role> roles) {
        String table = link.parent().name();
        if (linksOf(link.table()).stream()
                        .filter(other -> other.parent().equals(link.parent()))
                        .count()
                > 1) {
            String ofColumn = KeyNames.role(link.column().name());
            return ofColumn.isEmpty() ? table : ofColumn;
        }
        boolean repeated = roles.stream()
                .anyMatch(role -> role.table().equals(referrer.table())
                        ? !role.equals(referrer)
                        : role.table().equals(link.parent()));
        return repeated ? referrer.name() + "_" + table : table;
    }

    private static String unused(String wanted, List<String> taken) {
        return Stream.iterate(1, number -> number + 1)
                .map(number -> number == 1 ? wanted : wanted + "_" + number)
                .filter(name -> taken.stream().noneMatch(name::equalsIgnoreCase))
                .findFirst()
                .orElseThrow();
    }

    /** Whether a star of this fact has as many joins already. */
    private boolean isDeclared(List<Role> roles) throws SQLException {
        return !queries.rows("""
                SELECT 1 FROM information_schema.star_schemas s JOIN information_schema.star_relations r USING (star_schema, star_name)
                WHERE s.table_schema = %s AND s.table_name = %s GROUP BY star_schema, star_name HAVING count(*) >= %d""".formatted(
                                SqlText.quoteText(schema),
                                SqlText.quoteText(roles.get(0).table().name()),
                                roles.size() - 1))
                .isEmpty();
    }

    private Star star(List<Role> roles) throws SQLException {
        List<String> statements = new ArrayList<>();
        List<String> joins = new ArrayList<>();
        List<LinkFinder.Link> used = new ArrayList<>();
        for (Role role : roles.subList(1, roles.size())) {
            LinkFinder.Link link = Objects.requireNonNull(role.link());
            String alias = queries.spelled(role.name());
            joins.add("  LEFT JOIN %s%s ON %s.%s = %s.%s"
                    .formatted(
                            link.parent().sql(),
                            role.name().equals(link.parent().name()) ? "" : " AS " + alias,
                            queries.spelled(
                                    Objects.requireNonNull(role.referrer()).name()),
                            link.column().sql(),
                            alias,
                            link.key().sql()));
            if (used.stream()
                    .noneMatch(other ->
                            other.parent().equals(link.parent()) && other.key().equals(link.key()))) {
                missingKey(link, used.stream().anyMatch(other -> other.parent().equals(link.parent())))
                        .ifPresent(statements::add);
            }
            used.add(link);
        }
        TableSurvey fact = roles.get(0).table();
        List<String> taken = new ArrayList<>();
        queries.rows("SELECT table_name FROM information_schema.tables WHERE table_schema = "
                        + SqlText.quoteText(schema))
                .forEach(row -> taken.add(row.get(0).asText()));
        String name = unused(fact.name() + "_star", taken);
        statements.add("CREATE STAR SCHEMA " + queries.spelled(schema) + "." + queries.spelled(name) + " ON "
                + fact.sql() + " (\n" + String.join(",\n", joins) + ")");
        return new Star(
                name,
                String.join(";\n", statements),
                used.stream()
                        .distinct()
                        .map(link -> new Join(
                                link.table().name(),
                                link.column().name(),
                                link.parent().name(),
                                link.key().name(),
                                link.table().rows(),
                                link.matched()))
                        .toList());
    }

    /** The statement that makes a link's key a declared one, unless it is. */
    private Optional<String> missingKey(LinkFinder.Link link, boolean getsAnother) throws SQLException {
        boolean hasPrimary = getsAnother;
        for (JsonNode key : queries.rows("""
                SELECT constraint_type, count(*) = 1 AND min(column_name) = %s
                FROM information_schema.table_constraints
                JOIN information_schema.key_column_usage USING (table_schema, table_name, constraint_name)
                WHERE table_schema = %s AND table_name = %s AND constraint_type <> 'FOREIGN KEY'
                GROUP BY constraint_name, constraint_type""".formatted(
                        SqlText.quoteText(link.key().name()),
                        SqlText.quoteText(schema),
                        SqlText.quoteText(link.parent().name())))) {
            if (key.get(1).asBoolean()) {
                return Optional.empty();
            }
            hasPrimary |= key.get(0).asText().equals("PRIMARY KEY");
        }
        return Optional.of("ALTER TABLE %s ADD %s (%s)"
                .formatted(
                        link.parent().sql(),
                        hasPrimary ? "UNIQUE" : "PRIMARY KEY",
                        link.key().sql()));
    }
}
