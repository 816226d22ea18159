package dev.asterism.engine.command;

import dev.asterism.engine.definition.TypeEditor;
import dev.asterism.engine.execution.Execution;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.TypeAction;

/** {@code CREATE TYPE}, {@code CREATE DOMAIN}, and the changes of an enum's labels. */
record DefineTypeCommand(Statement.DefineType define) implements Command.Write {
    @Override
    public long run(Execution execution) {
        TypeEditor editor = new TypeEditor(execution);
        TypeAction action = define.action();
        if (action instanceof TypeAction.CreateEnum create) {
            editor.create(define.name(), create);
        } else if (action instanceof TypeAction.CreateDomain create) {
            editor.create(define.name(), create);
        } else if (action instanceof TypeAction.AddLabel add) {
            editor.addLabel(define.name(), add);
        } else {
            editor.renameLabel(define.name(), (TypeAction.RenameLabel) action);
        }
        return 0;
    }

    StatementKind kind() {
        if (define.action() instanceof TypeAction.CreateEnum) {
            return StatementKind.CREATE_TYPE;
        }
        return define.action() instanceof TypeAction.CreateDomain
                ? StatementKind.CREATE_DOMAIN
                : StatementKind.ALTER_TYPE;
    }
}
