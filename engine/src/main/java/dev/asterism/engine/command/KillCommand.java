package dev.asterism.engine.command;

import dev.asterism.engine.activity.Activity;
import dev.asterism.engine.execution.SessionState;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.planner.statement.Statement;

/** {@code KILL QUERY} and {@code KILL SESSION}. */
record KillCommand(Statement.Kill kill) implements Command.Control {
    @Override
    public void run(SessionState session, CancelFlag cancel) {
        Activity activity = session.services().activity();
        if (kill.wholeSession()) {
            activity.killSession(kill.id(), session.roles().rights().asLogin());
        } else {
            activity.killQuery(kill.id(), session.roles().rights().asLogin());
        }
    }
}
