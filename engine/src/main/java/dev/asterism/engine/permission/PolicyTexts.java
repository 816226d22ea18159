package dev.asterism.engine.permission;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.setting.Setting;
import dev.asterism.planner.StoredPolicies;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.privilege.Policy;
import dev.asterism.storage.privilege.Protection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes policies again with the names that their tables and columns have now, for listings and dumps. */
final class PolicyTexts {
    private PolicyTexts() {}

    /** Comes after a statement has changed some definitions. */
    static void follow(Execution statement, List<Identified> changed) {
        if (changed.isEmpty()) {
            return;
        }
        Set<Long> ids = changed.stream().map(Identified::id).collect(Collectors.toSet());
        try (Execution execution = statement.withParameters(List.of())) {
            for (Protection protection : execution.catalog().permissions().protections()) {
                if (protection.policies().stream()
                        .flatMap(Policy::conditions)
                        .flatMap(condition -> condition.sources().stream())
                        .anyMatch(source -> ids.contains(source.id()))) {
                    Protection restated = restated(protection, execution);
                    execution.changeCatalog(catalog ->
                            catalog.withPermissions(catalog.permissions().with(restated)));
                }
            }
        }
    }

    private static Protection restated(Protection protection, Execution execution) {
        StoredPolicies texts = new StoredPolicies(
                execution.catalog().table(protection.object().id()),
                execution.planningContext(),
                execution.settings().get(Setting.TIME_ZONE));
        return protection.withPolicies(protection.policies().stream()
                .map(policy -> new Policy(
                        policy.name(),
                        policy.command(),
                        policy.permissive(),
                        policy.roles(),
                        policy.using() == null ? null : texts.restated(policy.using()),
                        policy.check() == null ? null : texts.restated(policy.check()))));
    }
}
