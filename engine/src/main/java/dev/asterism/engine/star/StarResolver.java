package dev.asterism.engine.star;

import dev.asterism.engine.execution.Names;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.schema.Suggestions;
import dev.asterism.planner.statement.StarJoin;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.StarDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a declaration into a star's shape. Each relation must lead from one earlier role to a key of a new one. */
public final class StarResolver {
    private final Statement.CreateStar star;
    private final Names names;
    private final List<Role> roles = new ArrayList<>();

    /** A column of an earlier role, and the column of the new role that it equals. */
    private record Link(Role parent, ColumnDefinition from, ColumnDefinition to) {}

    private StarResolver(Statement.CreateStar star, Names names) {
        this.star = star;
        this.names = names;
    }

    public static StarDefinition resolve(Statement.CreateStar star, Names names) {
        StarResolver resolver = new StarResolver(star, names);
        Role fact = resolver.role(star.fact());
        resolver.roles.add(fact);
        List<StarDefinition.Relation> relations = new ArrayList<>();
        for (StarJoin join : star.joins()) {
            relations.add(resolver.add(join));
        }
        return new StarDefinition(fact.name(), fact.table().id(), relations);
    }

    private Role role(StarJoin.Role written) {
        if (names.path().findAttachment(written.table()).isPresent()) {
            throw new AsterismException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    about(written.name())
                            + "an attached table in a declared star is not supported; join it in a query or a view");
        }
        TableDefinition table;
        try {
            table = names.table(written.table());
        } catch (AsterismException e) {
            throw e.saying(about(written.name()) + e.problem());
        }
        if (SearchPath.isTemporary(table.schema())) {
            throw new AsterismException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    about(written.name()) + "a temporary table in a star is not supported; use a permanent one");
        }
        return new Role(written.name(), table, null);
    }

    private StarDefinition.Relation add(StarJoin join) {
        Role role = role(join.role());
        requireNew(role, join);
        List<Link> links = join.condition().stream()
                .map(equality -> link(role, equality))
                .distinct()
                .toList();
        Role parent = links.get(0).parent();
        for (Link link : links) {
            if (!link.parent().name().equals(parent.name())) {
                throw refusal(
                        SqlState.INVALID_OBJECT_DEFINITION,
                        role,
                        ("joining both \"%s\" and \"%s\" gives it a second path from the fact table;"
                                        + " join it to one of them, or twice under two aliases")
                                .formatted(parent.name(), link.parent().name()));
            }
            requireMatchingTypes(role, link);
        }
        StarDefinition.Relation relation = new StarDefinition.Relation(
                role.name(),
                role.table().id(),
                links.stream().map(link -> link.to().id()).toList(),
                parent.name(),
                links.stream().map(link -> link.from().id()).toList(),
                join.outer());
        if (!relation.isToOne(role.table())) {
            throw refusal(
                    SqlState.INVALID_FOREIGN_KEY,
                    role,
                    ("table \"%s\" has no enforced unique key on (%s), so a row could have many matches;"
                                    + " add a PRIMARY KEY or UNIQUE constraint there, or join on a whole key")
                            .formatted(
                                    role.table().name(),
                                    links.stream()
                                            .map(link -> link.to().name())
                                            .distinct()
                                            .collect(Collectors.joining(", "))));
        }
        roles.add(new Role(role.name(), role.table(), parent));
        return relation;
    }

    private void requireNew(Role role, StarJoin join) {
        for (Role earlier : roles) {
            if (!Names.same(earlier.name(), role.name())) {
                continue;
            }
            boolean cycle = earlier.parent() == null
                    || join.condition().stream()
                            .flatMap(equality -> Stream.of(equality.left(), equality.right()))
                            .filter(column -> !earlier.has(column))
                            .flatMap(column -> owners(column).stream())
                            .anyMatch(owner -> owner.isBelow(earlier));
            throw refusal(
                    SqlState.INVALID_OBJECT_DEFINITION,
                    role,
                    "it is in the star already, so this join makes %s; give the table another role with AS"
                            .formatted(cycle ? "a cycle" : "a second path to it"));
        }
    }

    /** One side is the new role's and the other is not, which often settles a name that several roles have. */
    private Link link(Role role, StarJoin.Equality equality) {
        requireKnown(role, equality.left());
        requireKnown(role, equality.right());
        List<Link> readings = new ArrayList<>(readings(role, equality.left(), equality.right()));
        readings.addAll(readings(role, equality.right(), equality.left()));
        if (readings.size() == 1) {
            return readings.get(0);
        }
        if (readings.size() > 1) {
            throw refusal(
                    SqlState.AMBIGUOUS_COLUMN,
                    role,
                    "%s is ambiguous; write each side as role.column".formatted(equality));
        }
        throw refusal(
                SqlState.INVALID_OBJECT_DEFINITION,
                role,
                "%s joins %s, which makes a cycle; equate a column of \"%s\" with one of an earlier role"
                        .formatted(
                                equality,
                                role.has(equality.left()) ? "it to itself" : "only earlier roles",
                                role.name()));
    }

    private List<Link> readings(Role role, StarJoin.Column from, StarJoin.Column to) {
        return role.has(to)
                ? owners(from).stream()
                        .map(parent -> new Link(parent, column(parent, from), column(role, to)))
                        .toList()
                : List.of();
    }

    private void requireKnown(Role role, StarJoin.Column column) {
        if (role.has(column) || !owners(column).isEmpty()) {
            return;
        }
        for (StarJoin later : star.joins().subList(roles.size(), star.joins().size())) {
            String name = later.role().name();
            if (names.findTable(later.role().table())
                    .filter(table -> new Role(name, table, null).has(column))
                    .isPresent()) {
                throw refusal(
                        SqlState.INVALID_OBJECT_DEFINITION,
                        role,
                        "column \"%s\" belongs to the later role \"%s\"; put that first, and do not let the two form a cycle"
                                .formatted(column, name));
            }
        }
        List<String> known = Stream.concat(roles.stream(), Stream.of(role))
                .flatMap(each -> each.table().columns().stream())
                .map(ColumnDefinition::name)
                .filter(name -> !Names.same(name, column.name()))
                .toList();
        throw refusal(
                        SqlState.UNDEFINED_COLUMN,
                        role,
                        "column \"%s\" does not exist; name a column of %s or %s"
                                .formatted(
                                        column,
                                        roles.stream().map(Role::name).collect(Collectors.joining(", ")),
                                        role.name()))
                .withHint(Suggestions.offerColumn(column.name(), known));
    }

    /** Comparing across these families could round two keys to one, or depend on the time zone. */
    private void requireMatchingTypes(Role role, Link link) {
        DataType from = link.from().type();
        DataType to = link.to().type();
        boolean match = from.kind().isExact()
                ? to.kind().isExact() && from.scale() == to.scale()
                : from.kind() == to.kind() || (from.kind().isText() && to.kind().isText());
        if (!match) {
            throw refusal(
                    SqlState.DATATYPE_MISMATCH,
                    role,
                    "%s.%s of type %s does not match %s.%s of type %s; give them one type"
                            .formatted(
                                    link.parent().name(),
                                    link.from().name(),
                                    from,
                                    role.name(),
                                    link.to().name(),
                                    to));
        }
    }

    private List<Role> owners(StarJoin.Column column) {
        return roles.stream().filter(role -> role.has(column)).toList();
    }

    private static ColumnDefinition column(Role role, StarJoin.Column column) {
        return role.table().findColumn(column.name()).orElseThrow();
    }

    private AsterismException refusal(SqlState state, Role role, String problem) {
        return new AsterismException(state, about(role.name()) + problem);
    }

    private String about(String role) {
        return "relation \"%s\" of star schema \"%s\": ".formatted(role, star.name());
    }
}
