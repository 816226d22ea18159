package dev.asterism.engine.pgcatalog;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.asterism.planner.parser.Spelling;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Grant;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.privilege.Securable;
import dev.asterism.storage.text.ValueParser;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Grants as PostgreSQL's {@code aclitem}s, such as {@code ann=arw/admin}: a grantee, a letter for each privilege, and a grantor. */
final class Acls {
    /** In the order in which they are written. */
    private static final Map<Privilege, Character> LETTERS = ImmutableMap.<Privilege, Character>builder()
            .put(Privilege.INSERT, 'a')
            .put(Privilege.SELECT, 'r')
            .put(Privilege.UPDATE, 'w')
            .put(Privilege.DELETE, 'd')
            .put(Privilege.TRUNCATE, 'D')
            .put(Privilege.REFERENCES, 'x')
            .put(Privilege.TRIGGER, 't')
            .put(Privilege.EXECUTE, 'X')
            .put(Privilege.USAGE, 'U')
            .put(Privilege.CREATE, 'C')
            .put(Privilege.TEMPORARY, 'T')
            .put(Privilege.CONNECT, 'c')
            .buildOrThrow();

    /** By the letters that {@code acldefault} takes. */
    private static final Map<String, Securable.Kind> KINDS = Map.of(
            "r", Securable.Kind.TABLE,
            "s", Securable.Kind.SEQUENCE,
            "f", Securable.Kind.FUNCTION,
            "T", Securable.Kind.TYPE,
            "n", Securable.Kind.SCHEMA,
            "d", Securable.Kind.DATABASE);

    private static final String ROLE = "(\\w*+|\"(?:[^\"]|\"\")*+\")";
    private static final Pattern ITEM = Pattern.compile(ROLE + "=([a-zA-Z*]*)/" + ROLE);

    private Acls() {}

    /** The grants on a whole object that the role may see; null while it has those that it began with. */
    static @Nullable List<String> of(Reader reader, Protection protection) {
        List<Grant> grants = visible(reader, protection, Grant.WHOLE);
        return Set.copyOf(grants)
                        .equals(Set.copyOf(
                                Protection.initialGrants(protection.object().kind(), protection.owner())))
                ? null
                : items(grants);
    }

    static @Nullable List<String> ofColumn(Reader reader, Protection protection, int columnId) {
        List<Grant> grants = visible(reader, protection, columnId);
        return grants.isEmpty() ? null : items(grants);
    }

    /** A kind of object that Asterism lacks has no grants. */
    static List<String> initial(String kind, String owner) {
        Securable.Kind known = KINDS.get(kind);
        return known == null ? List.of() : items(Protection.initialGrants(known, owner));
    }

    /** The letter of a kind in {@code pg_default_acl}. */
    static String letter(Securable.Kind kind) {
        return kind == Securable.Kind.SEQUENCE
                ? "S"
                : Maps.filterValues(KINDS, kind::equals).keySet().iterator().next();
    }

    static List<String> items(List<Grant> grants) {
        Map<List<String>, List<Grant>> byParties = grants.stream()
                .collect(Collectors.groupingBy(
                        grant -> List.of(grant.grantee(), grant.grantor()), LinkedHashMap::new, Collectors.toList()));
        List<String> items = new ArrayList<>();
        byParties.forEach((parties, given) -> {
            StringBuilder item = new StringBuilder(quoted(parties.get(0))).append('=');
            LETTERS.forEach((privilege, letter) -> given.stream()
                    .filter(grant -> grant.privilege() == privilege)
                    .forEach(grant -> item.append(letter).append(grant.grantable() ? "*" : "")));
            items.add(item.append('/').append(quoted(parties.get(1))).toString());
        });
        return items;
    }

    static Stream<Grant> parse(String item) {
        Matcher parts = ITEM.matcher(item);
        if (!parts.matches()) {
            throw new AsterismException(
                    SqlState.INVALID_TEXT_REPRESENTATION, ValueParser.quote(item) + " is not a valid ACLITEM");
        }
        String letters = parts.group(2);
        return LETTERS.entrySet().stream()
                .filter(each -> letters.indexOf(each.getValue()) >= 0)
                .map(each -> new Grant(
                        unquoted(parts.group(1)),
                        unquoted(parts.group(3)),
                        each.getKey(),
                        Grant.WHOLE,
                        letters.contains(each.getValue() + "*")));
    }

    /** As in {@code information_schema}, a role sees the grants that it gave or holds. It also sees the owner's own. */
    private static List<Grant> visible(Reader reader, Protection protection, int column) {
        return protection.grants().stream()
                .filter(grant -> grant.column() == column)
                .filter(grant -> reader.rights().inherits(grant.grantee())
                        || reader.rights().inherits(grant.grantor())
                        || grant.grantee().equals(protection.owner()))
                .toList();
    }

    private static String quoted(String role) {
        return role.matches("\\w*") ? role : '"' + role.replace("\"", "\"\"") + '"';
    }

    private static String unquoted(String role) {
        return Spelling.split(role, '.').get(0);
    }
}
