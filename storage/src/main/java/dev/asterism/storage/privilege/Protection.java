package dev.asterism.storage.privilege;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who owns one object, and what others may do with it. The owner's own privileges are among the grants. */
public record Protection(
        Securable object, String owner, List<Grant> grants, Set<Option> options, List<Policy> policies) {
    /** The built-in role that owns whatever no other does. */
    public static final String ADMIN = "admin";

    private static final Securable PUBLIC_SCHEMA = new Securable(Securable.Kind.SCHEMA, 0, "public");
    private static final Map<Securable.Kind, List<Grant>> OF_ADMIN = Stream.of(Securable.Kind.values())
            .collect(Collectors.toUnmodifiableMap(kind -> kind, kind -> initialGrants(kind, ADMIN)));
    private static final List<Grant> OF_PUBLIC_SCHEMA = Stream.concat(
                    initialGrants(Securable.Kind.SCHEMA, ADMIN).stream(),
                    Stream.of(new Grant(Grant.PUBLIC, ADMIN, Privilege.USAGE, Grant.WHOLE, false)))
            .toList();

    /** The names are stored, so none may change. */
    public enum Option {
        /** The table's policies are in force. */
        ROW_SECURITY,
        /** They hold for its owner too. */
        FORCE_ROW_SECURITY,
        /** The view reads with the rights of its reader, and not of its owner. */
        SECURITY_INVOKER
    }

    /** That of an object of which the catalog stores none. */
    public static Protection assumed(Securable object) {
        List<Grant> grants =
                object.equals(PUBLIC_SCHEMA) ? OF_PUBLIC_SCHEMA : Objects.requireNonNull(OF_ADMIN.get(object.kind()));
        return new Protection(object, ADMIN, grants, Set.of(), List.of());
    }

    /** The grants on a new object, unless its owner has other default privileges. */
    public static List<Grant> initialGrants(Securable.Kind kind, String owner) {
        return Stream.concat(
                        kind.privileges().stream().map(each -> new Grant(owner, owner, each, Grant.WHOLE, false)),
                        kind.publicPrivileges().stream()
                                .map(each -> new Grant(Grant.PUBLIC, owner, each, Grant.WHOLE, false)))
                .toList();
    }

    public boolean has(Option option) {
        return options.contains(option);
    }

    public Protection with(Option option, boolean on) {
        Set<Option> changed = Stream.of(Option.values())
                .filter(each -> each == option ? on : has(each))
                .collect(Collectors.toUnmodifiableSet());
        return new Protection(object, owner, grants, changed, policies);
    }

    public Protection withGrants(Stream<Grant> others) {
        return new Protection(object, owner, Grant.merged(others), options, policies);
    }

    public Protection withPolicies(Stream<Policy> others) {
        return new Protection(object, owner, grants, options, others.toList());
    }

    /** The new owner takes the old one's place, as a grantee and as a grantor. */
    public Protection withOwner(String heir) {
        return new Protection(object, heir, grants, options, policies)
                .withGrants(grants.stream().map(grant -> grant.renaming(name -> name.equals(owner) ? heir : name)));
    }

    public Protection renaming(UnaryOperator<String> newName) {
        return new Protection(object, newName.apply(owner), grants, options, policies)
                .withGrants(grants.stream().map(grant -> grant.renaming(newName)))
                .withPolicies(policies.stream()
                        .map(policy -> policy.withRoles(
                                policy.roles().stream().map(newName).toList())));
    }

    /** Every role that it names. */
    public Stream<String> roles() {
        return Stream.of(
                        Stream.of(owner),
                        grants.stream().flatMap(grant -> Stream.of(grant.grantee(), grant.grantor())),
                        policies.stream().flatMap(policy -> policy.roles().stream()))
                .flatMap(names -> names);
    }
}
