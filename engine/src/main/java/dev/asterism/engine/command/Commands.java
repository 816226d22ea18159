package dev.asterism.engine.command;

import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.Syntax;

/** Finds the command for a statement. */
public final class Commands {
    private Commands() {}

    public static Command of(Statement statement) {
        if (statement instanceof Statement.Query query) {
            return new QueryCommand(query);
        } else if (statement instanceof Statement.Insert insert) {
            return insert.returnsRows() ? new ReturningCommand(insert) : new InsertCommand(insert);
        } else if (statement instanceof Statement.Change change) {
            return change.returnsRows() ? new ReturningCommand(change) : new ChangeCommand(change);
        } else if (statement instanceof Statement.Truncate truncate) {
            return new TruncateCommand(truncate);
        } else if (statement instanceof Statement.AlterTable alter) {
            return new AlterTableCommand(alter);
        } else if (statement instanceof Statement.Explain explain) {
            boolean writes = explain.analyze() && !(explain.statement() instanceof Statement.Query);
            return writes ? new AnalyzeWriteCommand(new ExplainCommand(explain)) : new ExplainCommand(explain);
        } else if (statement instanceof Statement.CopyFrom copy) {
            return new CopyFromCommand(copy);
        } else if (statement instanceof Statement.CopyTo copy) {
            return new CopyToCommand(copy);
        } else if (statement instanceof Statement.CreateTable create) {
            return new CreateTableCommand(create);
        } else if (statement instanceof Statement.CreateTableAs create) {
            return new CreateTableAsCommand(create);
        } else if (statement instanceof Statement.CreateView create) {
            return new CreateViewCommand(create);
        } else if (statement instanceof Statement.CreateStar create) {
            return new CreateStarCommand(create);
        } else if (statement instanceof Statement.CreateSchema create) {
            return new CreateSchemaCommand(create);
        } else if (statement instanceof Statement.Attach attach) {
            return new AttachCommand(attach);
        } else if (statement instanceof Statement.Detach detach) {
            return new DetachCommand(detach);
        } else if (statement instanceof Statement.CreateIndex create) {
            return new CreateIndexCommand(create);
        } else if (statement instanceof Statement.Drop drop) {
            return switch (drop.kind()) {
                case TABLE, VIEW, STAR -> new DropRelationCommand(drop);
                case INDEX -> new DropIndexCommand(drop);
                case SCHEMA -> new DropSchemaCommand(drop);
            };
        } else if (statement instanceof Statement.Comment comment) {
            return new CommentCommand(comment);
        } else if (statement instanceof Statement.ShowOption show) {
            return new ShowSettingCommand(show);
        } else if (statement instanceof Statement.ShowTables show) {
            return new ShowTablesCommand(show);
        } else if (statement instanceof Statement.Backup backup) {
            return new BackupCommand(backup);
        } else if (statement instanceof Statement.Describe describe) {
            return new DescribeCommand(describe);
        }
        return control(statement);
    }

    /** The syntax of a query or of a statement that changes rows. */
    static Syntax syntaxOf(Statement statement) {
        if (statement instanceof Statement.Query query) {
            return query.syntax();
        }
        return statement instanceof Statement.Insert insert ? insert.source() : ((Statement.Change) statement).syntax();
    }

    private static Command.Control control(Statement statement) {
        if (statement instanceof Statement.Begin begin) {
            return (session, cancel) -> session.transactions().begin(begin.readOnly());
        } else if (statement instanceof Statement.SetTransaction set) {
            return (session, cancel) -> session.transactions().setMode(set.session(), set.readOnly());
        } else if (statement instanceof Statement.Commit) {
            return (session, cancel) -> session.transactions().commit();
        } else if (statement instanceof Statement.Rollback) {
            return (session, cancel) -> session.transactions().rollBack();
        } else if (statement instanceof Statement.Savepoint savepoint) {
            return (session, cancel) -> session.transactions().setSavepoint(savepoint.name());
        } else if (statement instanceof Statement.ReleaseSavepoint release) {
            return (session, cancel) -> session.transactions().releaseSavepoint(release.name());
        } else if (statement instanceof Statement.RollbackToSavepoint rollback) {
            return (session, cancel) -> session.transactions().rollBackTo(rollback.name());
        } else if (statement instanceof Statement.SetOption set) {
            return new SetCommand(set);
        } else if (statement instanceof Statement.Kill kill) {
            return new KillCommand(kill);
        } else if (statement instanceof Statement.Checkpoint) {
            return (session, cancel) -> session.services().store().checkpoint(cancel::check);
        } else if (statement instanceof Statement.Vacuum vacuum) {
            return new VacuumCommand(vacuum);
        } else if (statement instanceof Statement.NamedSnapshot snapshot) {
            return new SnapshotCommand(snapshot);
        }
        throw new IllegalArgumentException("no command for " + statement);
    }
}
