package dev.asterism.engine.command;

import dev.asterism.engine.access.UserRole;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.StatementVisitor;
import dev.asterism.planner.statement.Syntax;

/** The one table of statements: for each, its kind, the role that it needs and the command that runs it. */
public final class Commands implements StatementVisitor<Dispatch> {
    private static final Commands VISITOR = new Commands();

    private Commands() {}

    public static Dispatch of(Statement statement) {
        return statement.accept(VISITOR);
    }

    /** The syntax of a query or of a statement that changes rows. */
    static Syntax syntaxOf(Statement statement) {
        if (statement instanceof Statement.Query query) {
            return query.syntax();
        }
        return statement instanceof Statement.Insert insert ? insert.source() : ((Statement.Change) statement).syntax();
    }

    @Override
    public Dispatch visit(Statement.Query query) {
        return new Dispatch(StatementKind.SELECT, UserRole.READ_ONLY, new QueryCommand(query));
    }

    @Override
    public Dispatch visit(Statement.Insert insert) {
        return new Dispatch(
                StatementKind.INSERT,
                UserRole.READ_WRITE,
                insert.returnsRows() ? new ReturningCommand(insert) : new InsertCommand(insert));
    }

    @Override
    public Dispatch visit(Statement.Change change) {
        StatementKind kind = switch (change.kind()) {
            case UPDATE -> StatementKind.UPDATE;
            case DELETE -> StatementKind.DELETE;
            case MERGE -> StatementKind.MERGE;
        };
        return new Dispatch(
                kind,
                UserRole.READ_WRITE,
                change.returnsRows() ? new ReturningCommand(change) : new ChangeCommand(change));
    }

    @Override
    public Dispatch visit(Statement.Truncate truncate) {
        return new Dispatch(StatementKind.TRUNCATE, UserRole.READ_WRITE, new TruncateCommand(truncate));
    }

    @Override
    public Dispatch visit(Statement.Explain explain) {
        Dispatch explained = of(explain.statement());
        ExplainCommand command = new ExplainCommand(explain);
        return explain.analyze() && explained.kind().changesRows()
                ? new Dispatch(StatementKind.EXPLAIN, explained.role(), new AnalyzeWriteCommand(command))
                : new Dispatch(
                        StatementKind.EXPLAIN, explain.analyze() ? explained.role() : UserRole.READ_ONLY, command);
    }

    @Override
    public Dispatch visit(Statement.CopyFrom copy) {
        return new Dispatch(StatementKind.COPY_FROM, UserRole.READ_WRITE, new CopyFromCommand(copy));
    }

    @Override
    public Dispatch visit(Statement.CopyTo copy) {
        return new Dispatch(StatementKind.COPY_TO, UserRole.READ_WRITE, new CopyToCommand(copy));
    }

    @Override
    public Dispatch visit(Statement.CreateTable create) {
        return new Dispatch(StatementKind.CREATE_TABLE, UserRole.READ_WRITE, new CreateTableCommand(create));
    }

    @Override
    public Dispatch visit(Statement.CreateTableAs create) {
        return new Dispatch(StatementKind.CREATE_TABLE_AS, UserRole.READ_WRITE, new CreateTableAsCommand(create));
    }

    @Override
    public Dispatch visit(Statement.AlterTable alter) {
        return new Dispatch(StatementKind.ALTER_TABLE, UserRole.READ_WRITE, new AlterTableCommand(alter));
    }

    @Override
    public Dispatch visit(Statement.CreateView create) {
        return new Dispatch(StatementKind.CREATE_VIEW, UserRole.READ_WRITE, new CreateViewCommand(create));
    }

    @Override
    public Dispatch visit(Statement.CreateStar create) {
        return new Dispatch(StatementKind.CREATE_STAR, UserRole.READ_WRITE, new CreateStarCommand(create));
    }

    @Override
    public Dispatch visit(Statement.Attach attach) {
        return new Dispatch(StatementKind.ATTACH, UserRole.ADMIN, new AttachCommand(attach));
    }

    @Override
    public Dispatch visit(Statement.Detach detach) {
        return new Dispatch(StatementKind.DETACH, UserRole.ADMIN, new DetachCommand(detach));
    }

    @Override
    public Dispatch visit(Statement.CreateSchema create) {
        return new Dispatch(StatementKind.CREATE_SCHEMA, UserRole.READ_WRITE, new CreateSchemaCommand(create));
    }

    @Override
    public Dispatch visit(Statement.CreateIndex create) {
        return new Dispatch(StatementKind.CREATE_INDEX, UserRole.READ_WRITE, new CreateIndexCommand(create));
    }

    @Override
    public Dispatch visit(Statement.CreateSequence create) {
        return new Dispatch(StatementKind.CREATE_SEQUENCE, UserRole.READ_WRITE, new CreateSequenceCommand(create));
    }

    @Override
    public Dispatch visit(Statement.AlterSequence alter) {
        return new Dispatch(StatementKind.ALTER_SEQUENCE, UserRole.READ_WRITE, new AlterSequenceCommand(alter));
    }

    @Override
    public Dispatch visit(Statement.CreateFunction create) {
        return new Dispatch(StatementKind.CREATE_FUNCTION, UserRole.READ_WRITE, new CreateFunctionCommand(create));
    }

    @Override
    public Dispatch visit(Statement.Rename rename) {
        return new Dispatch(
                switch (rename.kind()) {
                    case TABLE -> StatementKind.ALTER_TABLE;
                    case VIEW -> StatementKind.ALTER_VIEW;
                    case STAR -> StatementKind.ALTER_STAR;
                    case SCHEMA -> StatementKind.ALTER_SCHEMA;
                    case INDEX -> StatementKind.ALTER_INDEX;
                    case SEQUENCE -> StatementKind.ALTER_SEQUENCE;
                    case FUNCTION -> StatementKind.ALTER_FUNCTION;
                },
                UserRole.READ_WRITE,
                new RenameCommand(rename));
    }

    @Override
    public Dispatch visit(Statement.ShowCreate show) {
        return new Dispatch(StatementKind.SHOW_CREATE, UserRole.READ_ONLY, new ShowCreateCommand(show));
    }

    @Override
    public Dispatch visit(Statement.CommentOnObject comment) {
        return new Dispatch(StatementKind.COMMENT, UserRole.READ_WRITE, new CommentOnObjectCommand(comment));
    }

    @Override
    public Dispatch visit(Statement.Drop drop) {
        return switch (drop.kind()) {
            case TABLE -> new Dispatch(StatementKind.DROP_TABLE, UserRole.READ_WRITE, new DropCommand(drop));
            case VIEW -> new Dispatch(StatementKind.DROP_VIEW, UserRole.READ_WRITE, new DropCommand(drop));
            case STAR -> new Dispatch(StatementKind.DROP_STAR, UserRole.READ_WRITE, new DropCommand(drop));
            case SEQUENCE -> new Dispatch(StatementKind.DROP_SEQUENCE, UserRole.READ_WRITE, new DropCommand(drop));
            case FUNCTION -> new Dispatch(StatementKind.DROP_FUNCTION, UserRole.READ_WRITE, new DropCommand(drop));
            case INDEX -> new Dispatch(StatementKind.DROP_INDEX, UserRole.READ_WRITE, new DropIndexCommand(drop));
            case SCHEMA -> new Dispatch(StatementKind.DROP_SCHEMA, UserRole.READ_WRITE, new DropSchemaCommand(drop));
        };
    }

    @Override
    public Dispatch visit(Statement.Comment comment) {
        return new Dispatch(StatementKind.COMMENT, UserRole.READ_WRITE, new CommentCommand(comment));
    }

    @Override
    public Dispatch visit(Statement.SetOption set) {
        return new Dispatch(StatementKind.SET, UserRole.READ_ONLY, new SetCommand(set));
    }

    @Override
    public Dispatch visit(Statement.ShowOption show) {
        return new Dispatch(StatementKind.SHOW, UserRole.READ_ONLY, new ShowSettingCommand(show));
    }

    @Override
    public Dispatch visit(Statement.ShowTables show) {
        return new Dispatch(StatementKind.SHOW, UserRole.READ_ONLY, new ShowTablesCommand(show));
    }

    @Override
    public Dispatch visit(Statement.Describe describe) {
        return new Dispatch(StatementKind.DESCRIBE, UserRole.READ_ONLY, new DescribeCommand(describe));
    }

    @Override
    public Dispatch visit(Statement.Kill kill) {
        return new Dispatch(StatementKind.KILL, UserRole.READ_ONLY, new KillCommand(kill));
    }

    @Override
    public Dispatch visit(Statement.NamedSnapshot snapshot) {
        return new Dispatch(
                snapshot.drop() ? StatementKind.DROP_SNAPSHOT : StatementKind.CREATE_SNAPSHOT,
                UserRole.ADMIN,
                new SnapshotCommand(snapshot));
    }

    @Override
    public Dispatch visit(Statement.Backup backup) {
        return new Dispatch(StatementKind.BACKUP, UserRole.ADMIN, new BackupCommand(backup));
    }

    @Override
    public Dispatch visit(Statement.Checkpoint checkpoint) {
        return control(
                StatementKind.CHECKPOINT,
                UserRole.READ_WRITE,
                (session, cancel) -> session.services().store().checkpoint(cancel::check));
    }

    @Override
    public Dispatch visit(Statement.Vacuum vacuum) {
        return new Dispatch(StatementKind.VACUUM, UserRole.READ_WRITE, new VacuumCommand(vacuum));
    }

    @Override
    public Dispatch visit(Statement.Begin begin) {
        return control(
                StatementKind.BEGIN,
                UserRole.READ_ONLY,
                (session, cancel) -> session.transactions().begin(begin.readOnly()));
    }

    @Override
    public Dispatch visit(Statement.SetTransaction set) {
        return control(
                StatementKind.SET_TRANSACTION,
                UserRole.READ_ONLY,
                (session, cancel) -> session.transactions().setMode(set.session(), set.readOnly()));
    }

    @Override
    public Dispatch visit(Statement.Commit commit) {
        return control(
                StatementKind.COMMIT,
                UserRole.READ_ONLY,
                (session, cancel) -> session.transactions().commit());
    }

    @Override
    public Dispatch visit(Statement.Rollback rollback) {
        return control(
                StatementKind.ROLLBACK,
                UserRole.READ_ONLY,
                (session, cancel) -> session.transactions().rollBack());
    }

    @Override
    public Dispatch visit(Statement.Savepoint savepoint) {
        return control(
                StatementKind.SAVEPOINT,
                UserRole.READ_ONLY,
                (session, cancel) -> session.transactions().setSavepoint(savepoint.name()));
    }

    @Override
    public Dispatch visit(Statement.ReleaseSavepoint release) {
        return control(
                StatementKind.RELEASE_SAVEPOINT,
                UserRole.READ_ONLY,
                (session, cancel) -> session.transactions().releaseSavepoint(release.name()));
    }

    @Override
    public Dispatch visit(Statement.RollbackToSavepoint rollback) {
        return control(
                StatementKind.ROLLBACK_TO_SAVEPOINT,
                UserRole.READ_ONLY,
                (session, cancel) -> session.transactions().rollBackTo(rollback.name()));
    }

    private static Dispatch control(StatementKind kind, UserRole role, Command.Control command) {
        return new Dispatch(kind, role, command);
    }
}
