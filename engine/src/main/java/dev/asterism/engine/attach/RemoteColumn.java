package dev.asterism.engine.attach;

import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.executor.plan.AttachedRead.Agreement;
import dev.asterism.storage.type.DataType;

/**
 * A column of another database: what it is here, and how SQL for that database is written for it.
 *
 * @param output the expression that fetches it, with {@code %s} for its quoted name
 * @param parameter the expression that stands for a value that is compared with it
 */
record RemoteColumn(AttachedRead.Column here, String output, String parameter) {
    RemoteColumn(AttachedRead.Column here) {
        this(here, "%s", "?");
    }

    RemoteColumn(String name, DataType type, Agreement agreement) {
        this(new AttachedRead.Column(name, type, agreement));
    }

    RemoteColumn fetchedAs(String expression) {
        return new RemoteColumn(here, expression, parameter);
    }

    RemoteColumn comparedWith(String expression) {
        return new RemoteColumn(here, output, expression);
    }

    /** The column with no conditions sent for it, if it holds text. */
    RemoteColumn withoutTextConditions() {
        return here.type().kind().isText()
                ? new RemoteColumn(new AttachedRead.Column(here.name(), here.type(), Agreement.NONE), output, parameter)
                : this;
    }
}
