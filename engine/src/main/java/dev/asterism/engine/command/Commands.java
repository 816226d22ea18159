package dev.asterism.engine.command;

import dev.asterism.engine.access.UserRole;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.planner.statement.Alteration;
import dev.asterism.planner.statement.ObjectName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.StatementVisitor;
import dev.asterism.planner.statement.Syntax;
import dev.asterism.storage.privilege.Privilege;
import java.util.List;

/** The one table of statements: for each, its kind, what it requires of a role, and the command that runs it. */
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
        QueryCommand command = new QueryCommand(query);
        return new Dispatch(
                StatementKind.SELECT,
                Requirement.AS_PLANNED,
                query.syntax().queryWrites() ? new WritingQueryCommand(command) : command);
    }

    @Override
    public Dispatch visit(Statement.Insert insert) {
        return new Dispatch(
                StatementKind.INSERT,
                Requirement.AS_PLANNED,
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
                Requirement.AS_PLANNED,
                change.returnsRows() ? new ReturningCommand(change) : new ChangeCommand(change));
    }

    @Override
    public Dispatch visit(Statement.Truncate truncate) {
        return new Dispatch(
                StatementKind.TRUNCATE,
                Requirement.on(truncate.tables(), Privilege.TRUNCATE),
                new TruncateCommand(truncate));
    }

    @Override
    public Dispatch visit(Statement.Explain explain) {
        Dispatch explained = of(explain.statement());
        ExplainCommand command = new ExplainCommand(explain);
        return explain.analyze() && !(explained.command() instanceof Command.Read)
                ? new Dispatch(StatementKind.EXPLAIN, explained.requirement(), new AnalyzeWriteCommand(command))
                : new Dispatch(StatementKind.EXPLAIN, explained.requirement(), command);
    }

    @Override
    public Dispatch visit(Statement.CopyFrom copy) {
        String file = copy.file();
        if (file == null) {
            return ClientCopy.withoutStream(StatementKind.COPY_FROM, "COPY FROM STDIN");
        }
        return new Dispatch(
                StatementKind.COPY_FROM,
                Requirement.role(UserRole.READ_WRITE).and(Requirement.on(List.of(copy.table()), Privilege.INSERT)),
                new CopyFromCommand(copy, file));
    }

    @Override
    public Dispatch visit(Statement.CopyTo copy) {
        return copy.file() == null
                ? ClientCopy.withoutStream(StatementKind.COPY_TO, "COPY TO STDOUT")
                : new Dispatch(StatementKind.COPY_TO, UserRole.READ_WRITE, new CopyToCommand(copy, null));
    }

    @Override
    public Dispatch visit(Statement.CreateTable create) {
        return new Dispatch(
                StatementKind.CREATE_TABLE,
                Requirement.createOrReplace(create.name(), create.temporary(), create.orReplace()),
                new CreateTableCommand(create));
    }

    @Override
    public Dispatch visit(Statement.CreateTableAs create) {
        return new Dispatch(
                StatementKind.CREATE_TABLE_AS,
                Requirement.createOrReplace(create.name(), create.temporary(), create.orReplace()),
                new CreateTableAsCommand(create));
    }

    @Override
    public Dispatch visit(Statement.AlterTable alter) {
        return new Dispatch(StatementKind.ALTER_TABLE, Requirement.alter(alter.name()), new AlterTableCommand(alter))
                .cascading(alter.alterations().stream()
                        .anyMatch(each -> each instanceof Alteration.DropColumn drop && drop.cascade()));
    }

    @Override
    public Dispatch visit(Statement.CreateView create) {
        return new Dispatch(
                        StatementKind.CREATE_VIEW,
                        Requirement.createOrReplace(create.name(), false, create.orReplace()),
                        new CreateViewCommand(create, false))
                .replacing(create.orReplace());
    }

    @Override
    public Dispatch visit(Statement.CreateMaterializedView create) {
        return new Dispatch(
                StatementKind.CREATE_MATERIALIZED_VIEW,
                Requirement.create(create.view().name(), false),
                new CreateMaterializedViewCommand(create));
    }

    @Override
    public Dispatch visit(Statement.Refresh refresh) {
        return new Dispatch(
                StatementKind.REFRESH_MATERIALIZED_VIEW,
                Requirement.alter(refresh.name()),
                new RefreshCommand(refresh));
    }

    @Override
    public Dispatch visit(Statement.CreateStar create) {
        return new Dispatch(
                        StatementKind.CREATE_STAR,
                        Requirement.createOrReplace(create.name(), false, create.orReplace()),
                        new CreateStarCommand(create))
                .replacing(create.orReplace());
    }

    @Override
    public Dispatch visit(Statement.Attach attach) {
        return new Dispatch(StatementKind.ATTACH, UserRole.ADMIN, new AttachCommand(attach));
    }

    @Override
    public Dispatch visit(Statement.Detach detach) {
        return new Dispatch(StatementKind.DETACH, UserRole.ADMIN, new DetachCommand(detach))
                .cascading(detach.cascade());
    }

    @Override
    public Dispatch visit(Statement.CreateSchema create) {
        return new Dispatch(
                StatementKind.CREATE_SCHEMA, Requirement.onDatabase(Privilege.CREATE), new CreateSchemaCommand(create));
    }

    @Override
    public Dispatch visit(Statement.CreateIndex create) {
        return new Dispatch(
                StatementKind.CREATE_INDEX, Requirement.alter(create.table()), new CreateIndexCommand(create));
    }

    @Override
    public Dispatch visit(Statement.CreateSequence create) {
        return new Dispatch(
                StatementKind.CREATE_SEQUENCE,
                Requirement.create(create.name(), create.temporary()),
                new CreateSequenceCommand(create));
    }

    @Override
    public Dispatch visit(Statement.AlterSequence alter) {
        return new Dispatch(
                StatementKind.ALTER_SEQUENCE, Requirement.alter(alter.name()), new AlterSequenceCommand(alter));
    }

    @Override
    public Dispatch visit(Statement.CreateFunction create) {
        return new Dispatch(
                StatementKind.CREATE_FUNCTION,
                Requirement.create(create.name(), false)
                        .and(
                                create.rowsOf() == null
                                        ? Requirement.NOTHING
                                        : Requirement.on(List.of(create.rowsOf()), Privilege.SELECT)),
                new CreateFunctionCommand(create));
    }

    @Override
    public Dispatch visit(Statement.DefineType define) {
        DefineTypeCommand command = new DefineTypeCommand(define);
        return command.kind() == StatementKind.ALTER_TYPE
                ? new Dispatch(
                        command.kind(),
                        Requirement.alter(Statement.ObjectKind.TYPE, new ObjectName(define.name())),
                        command)
                : new Dispatch(command.kind(), Requirement.create(define.name(), false), command);
    }

    @Override
    public Dispatch visit(Statement.Rename rename) {
        return new Dispatch(
                switch (rename.kind()) {
                    case TABLE -> StatementKind.ALTER_TABLE;
                    case VIEW -> StatementKind.ALTER_VIEW;
                    case MATERIALIZED_VIEW -> StatementKind.ALTER_MATERIALIZED_VIEW;
                    case STAR -> StatementKind.ALTER_STAR;
                    case SCHEMA -> StatementKind.ALTER_SCHEMA;
                    case INDEX -> StatementKind.ALTER_INDEX;
                    case SEQUENCE -> StatementKind.ALTER_SEQUENCE;
                    case FUNCTION -> StatementKind.ALTER_FUNCTION;
                    case TYPE -> StatementKind.ALTER_TYPE;
                    case DOMAIN -> StatementKind.ALTER_DOMAIN;
                },
                Requirement.alter(rename.kind(), rename.name()),
                new RenameCommand(rename));
    }

    @Override
    public Dispatch visit(Statement.ShowCreate show) {
        return new Dispatch(
                StatementKind.SHOW_CREATE,
                Requirement.readDefinition(show.kind(), show.name()),
                new ShowCreateCommand(show));
    }

    @Override
    public Dispatch visit(Statement.CommentOnObject comment) {
        return new Dispatch(
                StatementKind.COMMENT,
                Requirement.alter(comment.kind(), comment.name()),
                new CommentOnObjectCommand(comment));
    }

    @Override
    public Dispatch visit(Statement.Drop drop) {
        StatementKind kind = switch (drop.kind()) {
            case TABLE -> StatementKind.DROP_TABLE;
            case VIEW -> StatementKind.DROP_VIEW;
            case MATERIALIZED_VIEW -> StatementKind.DROP_MATERIALIZED_VIEW;
            case STAR -> StatementKind.DROP_STAR;
            case SEQUENCE -> StatementKind.DROP_SEQUENCE;
            case FUNCTION -> StatementKind.DROP_FUNCTION;
            case TYPE -> StatementKind.DROP_TYPE;
            case DOMAIN -> StatementKind.DROP_DOMAIN;
            case INDEX -> StatementKind.DROP_INDEX;
            case SCHEMA -> StatementKind.DROP_SCHEMA;
        };
        Command command = switch (drop.kind()) {
            case TABLE, VIEW, MATERIALIZED_VIEW, STAR, SEQUENCE, FUNCTION, TYPE, DOMAIN -> new DropCommand(drop);
            case INDEX -> new DropIndexCommand(drop);
            case SCHEMA -> new DropSchemaCommand(drop);
        };
        return new Dispatch(kind, Requirement.drop(drop.kind(), drop.objects()), command).cascading(drop.cascade());
    }

    @Override
    public Dispatch visit(Statement.Comment comment) {
        return new Dispatch(StatementKind.COMMENT, Requirement.alter(comment.relation()), new CommentCommand(comment));
    }

    @Override
    public Dispatch visit(Statement.SetOption set) {
        return new Dispatch(StatementKind.SET, Requirement.NOTHING, new SetCommand(set));
    }

    @Override
    public Dispatch visit(Statement.ShowOption show) {
        return new Dispatch(StatementKind.SHOW, Requirement.NOTHING, new ShowSettingCommand(show));
    }

    @Override
    public Dispatch visit(Statement.ShowTables show) {
        return new Dispatch(StatementKind.SHOW, Requirement.NOTHING, new ShowTablesCommand(show));
    }

    @Override
    public Dispatch visit(Statement.Describe describe) {
        return new Dispatch(
                StatementKind.DESCRIBE, Requirement.knowledge(describe.relation()), new DescribeCommand(describe));
    }

    @Override
    public Dispatch visit(Statement.Kill kill) {
        return new Dispatch(StatementKind.KILL, Requirement.NOTHING, new KillCommand(kill));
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
                Requirement.role(UserRole.READ_WRITE),
                (session, cancel) -> session.services().compact(store -> store.checkpoint(cancel::check), cancel));
    }

    @Override
    public Dispatch visit(Statement.Vacuum vacuum) {
        return new Dispatch(StatementKind.VACUUM, UserRole.READ_WRITE, new VacuumCommand(vacuum));
    }

    @Override
    public Dispatch visit(Statement.LockTable lock) {
        return new Dispatch(
                StatementKind.LOCK_TABLE, Requirement.on(lock.tables(), Privilege.UPDATE), new LockCommand(lock));
    }

    @Override
    public Dispatch visit(Statement.Harmless harmless) {
        return HarmlessCommand.dispatch(harmless);
    }

    @Override
    public Dispatch visit(Statement.Begin begin) {
        return control(
                StatementKind.BEGIN,
                Requirement.NOTHING,
                (session, cancel) -> session.transactions().begin(begin.readOnly()));
    }

    @Override
    public Dispatch visit(Statement.SetTransaction set) {
        return control(
                StatementKind.SET_TRANSACTION,
                Requirement.NOTHING,
                (session, cancel) -> session.transactions().setMode(set.session(), set.readOnly()));
    }

    @Override
    public Dispatch visit(Statement.Commit commit) {
        return control(
                StatementKind.COMMIT,
                Requirement.NOTHING,
                (session, cancel) -> session.transactions().commit());
    }

    @Override
    public Dispatch visit(Statement.Rollback rollback) {
        return control(
                StatementKind.ROLLBACK,
                Requirement.NOTHING,
                (session, cancel) -> session.transactions().rollBack());
    }

    @Override
    public Dispatch visit(Statement.Savepoint savepoint) {
        return control(
                StatementKind.SAVEPOINT,
                Requirement.NOTHING,
                (session, cancel) -> session.transactions().setSavepoint(savepoint.name()));
    }

    @Override
    public Dispatch visit(Statement.ReleaseSavepoint release) {
        return control(
                StatementKind.RELEASE_SAVEPOINT,
                Requirement.NOTHING,
                (session, cancel) -> session.transactions().releaseSavepoint(release.name()));
    }

    @Override
    public Dispatch visit(Statement.RollbackToSavepoint rollback) {
        return control(
                StatementKind.ROLLBACK_TO_SAVEPOINT,
                Requirement.NOTHING,
                (session, cancel) -> session.transactions().rollBackTo(rollback.name()));
    }

    @Override
    public Dispatch visit(Statement.AccessControl control) {
        return control.statement().accept(AccessCommands.VISITOR);
    }

    @Override
    public Dispatch visit(Statement.OfSession ofSession) {
        return SessionCommands.dispatch(ofSession.statement());
    }

    private static Dispatch control(StatementKind kind, Requirement requirement, Command.Control command) {
        return new Dispatch(kind, requirement, command);
    }
}
