package dev.asterism.engine.permission;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.StoredPolicies;
import dev.asterism.planner.statement.AccessStatement;
import dev.asterism.planner.statement.Alteration;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Grant;
import dev.asterism.storage.privilege.Policy;
import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.text.ValueParser;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes, changes and drops row policies, and switches them on. Only a table's owner may. */
public record PolicyEditor(Editing editing) {
    public void switchRowSecurity(TableDefinition table, Alteration.SwitchRowSecurity change) {
        editing.guard.requireOwner(table.securable(), table.name());
        editing.store(editing.permissions().of(table.securable()).with(change.option(), change.on()));
    }

    public void create(AccessStatement.CreatePolicy statement) {
        TableDefinition table = owned(statement.table());
        Policy bare = new Policy(
                statement.name(), statement.command(), statement.permissive(), List.of(Grant.PUBLIC), null, null);
        replace(table, null, changed(bare, statement.name(), statement.clauses(), table));
    }

    public void alter(AccessStatement.AlterPolicy statement) {
        TableDefinition table = owned(statement.table());
        Policy old = find(table, statement.name()).orElseThrow(() -> missing(table, statement.name()));
        replace(
                table,
                old,
                changed(old, Objects.requireNonNullElse(statement.newName(), old.name()), statement.clauses(), table));
    }

    public void drop(AccessStatement.DropPolicy statement) {
        if (statement.ifExists() && !editing.execution.names().exists(statement.table())) {
            return;
        }
        Optional.ofNullable(statement.table().schema()).ifPresent(editing.guard::requireUsage);
        TableDefinition table = editing.execution.names().table(statement.table());
        Optional<Policy> old = find(table, statement.name());
        if (old.isEmpty() && !statement.ifExists()) {
            throw missing(table, statement.name());
        }
        old.ifPresent(policy -> replace(owned(statement.table()), policy, null));
    }

    private Policy changed(Policy old, String name, AccessStatement.PolicyClauses clauses, TableDefinition table) {
        Policy.Command command = old.command();
        String using = clauses.using();
        String check = clauses.check();
        if (check != null && (command == Policy.Command.SELECT || command == Policy.Command.DELETE)) {
            throw new AsterismException(
                    SqlState.SYNTAX_ERROR, "a policy for %s takes no WITH CHECK".formatted(command));
        }
        if (using != null && command == Policy.Command.INSERT) {
            throw new AsterismException(SqlState.SYNTAX_ERROR, "a policy for INSERT takes only WITH CHECK");
        }
        return new Policy(
                name,
                command,
                old.permissive(),
                clauses.roles().isEmpty()
                        ? old.roles()
                        : clauses.roles().stream()
                                .map(editing::grantee)
                                .distinct()
                                .toList(),
                using == null ? old.using() : define(table, using),
                check == null ? old.check() : define(table, check));
    }

    private Policy.Condition define(TableDefinition table, String sql) {
        Execution execution = editing.execution;
        try {
            return new StoredPolicies(
                            table,
                            execution.planningContext(),
                            execution.evaluation().timeZone())
                    .define(sql);
        } catch (AsterismException failure) {
            // Its position is one in the condition, and not in the statement.
            throw new AsterismException(
                    failure.state(), "in %s: %s".formatted(ValueParser.quote(sql), failure.getMessage()), failure);
        }
    }

    private void replace(TableDefinition table, @Nullable Policy old, @Nullable Policy policy) {
        if (policy != null
                && find(table, policy.name())
                        .filter(other -> !other.equals(old))
                        .isPresent()) {
            throw new AsterismException(
                    SqlState.DUPLICATE_OBJECT,
                    "policy \"%s\" of table \"%s\" already exists".formatted(policy.name(), table.name()));
        }
        Protection protection = editing.permissions().of(table.securable());
        editing.store(protection.withPolicies(Stream.concat(
                protection.policies().stream().filter(each -> !each.equals(old)), Stream.ofNullable(policy))));
    }

    private Optional<Policy> find(TableDefinition table, String name) {
        return editing.permissions().of(table.securable()).policies().stream()
                .filter(policy -> Names.same(policy.name(), name))
                .findFirst();
    }

    private TableDefinition owned(QualifiedName name) {
        editing.execution
                .securables()
                .relation(name)
                .ifPresent(found -> editing.guard.requireOwner(found.securable(), found.name()));
        return editing.execution.names().table(name);
    }

    private static AsterismException missing(TableDefinition table, String name) {
        return new AsterismException(
                SqlState.UNDEFINED_OBJECT, "table \"%s\" has no policy \"%s\"".formatted(table.name(), name));
    }
}
