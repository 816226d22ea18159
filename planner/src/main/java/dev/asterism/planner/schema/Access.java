package dev.asterism.planner.schema;

import com.google.common.collect.Maps;
import dev.asterism.storage.privilege.Policy;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Securable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a statement needs of the role that runs it. It comes of the statement's text, so a table counts even if the optimizer
 * finds no need to read it.
 *
 * @param policies those that the plan obeys, for each table
 * @param seenWhole for each relation within a view, whether the role could have read all of it anyway
 * @param owned for each view and each table with policies that hide something, whether the role owns it, and so gets its
 *     failures in full
 */
public record Access(
        List<Need> needs,
        Map<Reading, Optional<List<Policy>>> policies,
        Map<Securable, Boolean> seenWhole,
        Map<Securable, Boolean> owned) {
    /**
     * One privilege.
     *
     * @param name the object's, for a message
     * @param columns the ids of those on which it will do instead of the whole table; with none, any one will
     * @param view whose owner needs it; or a table, when the action of a foreign key changes that; or {@link Authority#OWN}
     */
    public record Need(Securable object, String name, Privilege privilege, Set<Integer> columns, long view) {}

    /** A table, as the role itself or as a view's owner reads it. */
    public record Reading(long table, long view) {}

    public Access requiring(Collection<Need> more) {
        return new Access(
                Stream.concat(needs.stream(), more.stream()).distinct().toList(), policies, seenWhole, owned);
    }

    /** Whether the plan hides just the rows that it must from a role. Its privileges are another matter. */
    public boolean suits(Authority authority) {
        for (Map.Entry<Reading, Optional<List<Policy>>> obeyed : policies.entrySet()) {
            if (!authority
                    .policies(obeyed.getKey().table(), obeyed.getKey().view())
                    .equals(obeyed.getValue())) {
                return false;
            }
        }
        for (Map.Entry<Securable, Boolean> seen : seenWhole.entrySet()) {
            if (authority.seesWhole(seen.getKey()) != seen.getValue()) {
                return false;
            }
        }
        for (Map.Entry<Securable, Boolean> own : owned.entrySet()) {
            if (authority.owns(own.getKey()) != own.getValue()) {
                return false;
            }
        }
        return true;
    }

    /** A value that is equal for roles whom the same plan is likely to suit. */
    public Object audienceOf(Authority authority) {
        return List.of(
                Map.copyOf(
                        Maps.asMap(policies.keySet(), reading -> authority.policies(reading.table(), reading.view()))),
                Map.copyOf(Maps.asMap(seenWhole.keySet(), authority::seesWhole)),
                Map.copyOf(Maps.asMap(owned.keySet(), authority::owns)));
    }

    /** Whether the plan reads rows that its result must not tell of. */
    public boolean hidesRows() {
        return seenWhole.containsValue(false) || policies.values().stream().anyMatch(Optional::isPresent);
    }
}
