package dev.asterism.engine.command;

import dev.asterism.engine.definition.ObjectFinder;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.planner.statement.ObjectName;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;

/** A statement of PostgreSQL's that has nothing to do here, such as {@code ANALYZE}. It only checks that what it names exists. */
record HarmlessCommand(Statement.Harmless statement) implements Command.Export {
    static Dispatch dispatch(Statement.Harmless statement) {
        StatementKind kind = switch (statement.verb()) {
            case ANALYZE -> StatementKind.ANALYZE;
            case CLUSTER -> StatementKind.CLUSTER;
            case COMMENT -> StatementKind.COMMENT;
            case LOCK_TABLE -> StatementKind.LOCK_TABLE;
            case REINDEX -> StatementKind.REINDEX;
            case SET_CONSTRAINTS -> StatementKind.SET_CONSTRAINTS;
        };
        Requirement requirement = statement.names().stream()
                .map(name -> statement.kind() == Statement.ObjectKind.TABLE
                        ? Requirement.knowledge(name)
                        : Requirement.alter(statement.kind(), new ObjectName(name)))
                .reduce(Requirement.NOTHING, Requirement::and);
        return new Dispatch(kind, requirement, new HarmlessCommand(statement));
    }

    @Override
    public long run(Execution execution) {
        statement.names().forEach(name -> requireExists(execution.names(), name));
        if (statement.verb() == Statement.HarmlessVerb.COMMENT) {
            execution.note("comments on schemas, indexes and constraints are not kept");
        }
        return 0;
    }

    private void requireExists(Names names, QualifiedName name) {
        if (statement.kind() == Statement.ObjectKind.TABLE) {
            if (!names.exists(name)) {
                names.table(name);
            }
        } else if (!new ObjectFinder(names).exists(statement.kind(), new ObjectName(name))) {
            boolean schema = statement.kind() == Statement.ObjectKind.SCHEMA;
            throw new AsterismException(
                    schema ? SqlState.UNDEFINED_SCHEMA : SqlState.UNDEFINED_TABLE,
                    "%s \"%s\" does not exist".formatted(schema ? "schema" : "index", name.name()));
        }
    }
}
