package dev.asterism.engine.command;

import dev.asterism.engine.execution.SessionState;
import dev.asterism.engine.setting.Setting;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.planner.statement.Statement;

/** {@code SET} and {@code RESET}. A rollback does not undo them. */
record SetCommand(Statement.SetOption statement) implements Command.Control {
    @Override
    public void run(SessionState session, CancelFlag cancel) {
        if (statement.name().equals("all") && statement.value() == null) {
            session.resetSettings(statement.local());
        } else {
            session.set(Setting.named(statement.name()), statement.value(), statement.local());
        }
    }
}
