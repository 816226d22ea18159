package dev.asterism.engine.access;

import dev.asterism.planner.statement.Statement;
import java.util.Set;

/** The least role for each kind of statement. One that is not listed is an admin's, so a new kind is safe by default. */
public final class RequiredRoles {
    private static final Set<Class<? extends Statement>> READING = Set.of(
            Statement.Query.class,
            Statement.ShowOption.class,
            Statement.ShowTables.class,
            Statement.Describe.class,
            Statement.SetOption.class,
            Statement.Begin.class,
            Statement.SetTransaction.class,
            Statement.Commit.class,
            Statement.Rollback.class,
            Statement.Savepoint.class,
            Statement.ReleaseSavepoint.class,
            Statement.RollbackToSavepoint.class,
            Statement.Kill.class);

    private static final Set<Class<? extends Statement>> WRITING = Set.of(
            Statement.Insert.class,
            Statement.Change.class,
            Statement.Truncate.class,
            Statement.CopyFrom.class,
            Statement.CopyTo.class,
            Statement.CreateTable.class,
            Statement.CreateTableAs.class,
            Statement.AlterTable.class,
            Statement.CreateView.class,
            Statement.CreateStar.class,
            Statement.CreateSchema.class,
            Statement.CreateIndex.class,
            Statement.Drop.class,
            Statement.Comment.class,
            Statement.Checkpoint.class,
            Statement.Vacuum.class);

    private RequiredRoles() {}

    public static UserRole of(Statement statement) {
        if (statement instanceof Statement.Explain explain) {
            return explain.analyze() ? of(explain.statement()) : UserRole.READ_ONLY;
        }
        if (READING.contains(statement.getClass())) {
            return UserRole.READ_ONLY;
        }
        return WRITING.contains(statement.getClass()) ? UserRole.READ_WRITE : UserRole.ADMIN;
    }
}
