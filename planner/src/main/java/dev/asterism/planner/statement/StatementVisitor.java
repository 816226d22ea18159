package dev.asterism.planner.statement;

/** Has a method for each kind of statement, and no default, so that a forgotten kind fails to compile. */
public interface StatementVisitor<T> {
    T visit(Statement.Query query);

    T visit(Statement.Insert insert);

    T visit(Statement.Change change);

    T visit(Statement.Truncate truncate);

    T visit(Statement.Explain explain);

    T visit(Statement.CopyFrom copy);

    T visit(Statement.CopyTo copy);

    T visit(Statement.CreateTable create);

    T visit(Statement.CreateTableAs create);

    T visit(Statement.AlterTable alter);

    T visit(Statement.CreateView create);

    T visit(Statement.CreateStar create);

    T visit(Statement.Attach attach);

    T visit(Statement.Detach detach);

    T visit(Statement.CreateSchema create);

    T visit(Statement.CreateIndex create);

    T visit(Statement.CreateSequence create);

    T visit(Statement.AlterSequence alter);

    T visit(Statement.CreateFunction create);

    T visit(Statement.Rename rename);

    T visit(Statement.ShowCreate show);

    T visit(Statement.CommentOnObject comment);

    T visit(Statement.Drop drop);

    T visit(Statement.Comment comment);

    T visit(Statement.SetOption set);

    T visit(Statement.ShowOption show);

    T visit(Statement.ShowTables show);

    T visit(Statement.Describe describe);

    T visit(Statement.Kill kill);

    T visit(Statement.NamedSnapshot snapshot);

    T visit(Statement.Backup backup);

    T visit(Statement.Checkpoint checkpoint);

    T visit(Statement.Vacuum vacuum);

    T visit(Statement.Begin begin);

    T visit(Statement.SetTransaction set);

    T visit(Statement.Commit commit);

    T visit(Statement.Rollback rollback);

    T visit(Statement.Savepoint savepoint);

    T visit(Statement.ReleaseSavepoint release);

    T visit(Statement.RollbackToSavepoint rollback);

    T visit(Statement.AccessControl control);

    T visit(Statement.CreateMaterializedView create);

    T visit(Statement.Refresh refresh);

    T visit(Statement.DefineType define);

    T visit(Statement.LockTable lock);

    T visit(Statement.Harmless harmless);

    T visit(Statement.OfSession ofSession);
}
