package dev.asterism.engine.command;

import dev.asterism.engine.definition.FunctionSignatures;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.setting.Setting;
import dev.asterism.executor.expression.Expression;
import dev.asterism.planner.StoredQueries;
import dev.asterism.planner.TableTexts;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.List;
import java.util.Optional;

/** {@code CREATE [OR REPLACE] FUNCTION}. */
record CreateFunctionCommand(Statement.CreateFunction create) implements Command.Write {
    @Override
    public long run(Execution execution) {
        RelationName name = execution.placeFor(create.name(), false);
        if (name.name().contains(".")) {
            throw AsterismException.unsupported("a dot in a function's name");
        }
        FunctionDefinition definition =
                new FunctionSignatures(execution).resolved(create.definition(), create.rowsOf());
        NamedObject old = execution.catalog().findObjects(FunctionDefinition.class, name.schema(), name.name()).stream()
                .filter(other -> definition.clashesWith(other.definition()))
                .findFirst()
                .orElse(null);
        if (old != null) {
            execution.guard().requireAlter(old);
            checkReplacement(old, definition);
        }
        NamedObject written = old == null
                ? new NamedObject(execution.store().newTableId(), name.schema(), name.name(), definition)
                        .withUses(definition.typeIds())
                : old.withDefinition(definition).withUses(definition.typeIds());
        requireSameIndexes(execution.catalog(), written);
        execution.changeCatalog(catalog -> catalog.withObject(written));

        // A dump makes its functions before the tables that they read.
        if (StoredQueries.isOne(written) || execution.settings().get(Setting.CHECK_FUNCTION_BODIES)) {
            try (Execution after = execution.withParameters(List.of())) {
                NamedObject checked = new StoredQueries(after.planningContext())
                        .define(written, after.evaluation().timeZone());
                after.changeCatalog(catalog -> catalog.withObject(checked));
            }
        }
        return 0;
    }

    private void checkReplacement(NamedObject old, FunctionDefinition replacement) {
        FunctionDefinition was = old.as(FunctionDefinition.class);
        if (!create.orReplace()) {
            throw new AsterismException(
                    SqlState.DUPLICATE_FUNCTION, old.describe() + " already exists with these parameters");
        }
        if (!domains(was).equals(domains(replacement))) {
            throw new AsterismException(
                    SqlState.DUPLICATE_FUNCTION,
                    old.describe() + " already exists with parameters that differ only in their domains");
        }
        if (!was.results().equals(replacement.results())
                || was.returnsSet() != replacement.returnsSet()
                || defaults(replacement) < defaults(was)) {
            throw new AsterismException(
                    SqlState.INVALID_FUNCTION_DEFINITION,
                    "cannot change what %s returns, or remove a default; drop it first".formatted(old.describe()));
        }
    }

    /** A unique index may reach the function through others, or call it in the place of another of its name. */
    private static void requireSameIndexes(Catalog catalog, NamedObject function) {
        Catalog changed = catalog.withObject(function);
        for (TableDefinition table : catalog.tables()) {
            for (KeyDefinition key : table.keys()) {
                KeyDefinition.Partial partial = key.partial();
                if (partial != null && partial.unique() && !partial.uses().isEmpty()) {
                    Optional<Expression> before = condition(catalog, table, partial);
                    if (before.isPresent() && !before.equals(condition(changed, table, partial))) {
                        throw new AsterismException(
                                SqlState.DEPENDENT_OBJECTS_EXIST,
                                "%s would change the rows of unique index \"%s\"; drop that first"
                                        .formatted(function.describe(), key.name()));
                    }
                }
            }
        }
    }

    /** Empty if a body in quotes names something that is gone. */
    private static Optional<Expression> condition(
            Catalog catalog, TableDefinition table, KeyDefinition.Partial partial) {
        try {
            return Optional.of(TableTexts.over(catalog).condition(table, partial.sql()));
        } catch (AsterismException failure) {
            StoredQueries.requireAboutText(failure);
            return Optional.empty();
        }
    }

    private static long defaults(FunctionDefinition function) {
        return function.parameters().stream()
                .filter(parameter -> parameter.defaultSql() != null)
                .count();
    }

    private static List<Optional<Long>> domains(FunctionDefinition function) {
        return function.parameters().stream()
                .map(parameter -> Optional.ofNullable(parameter.domainId()))
                .toList();
    }
}
