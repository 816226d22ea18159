package dev.asterism.planner.statement;

import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.FunctionDefinition;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One parsed statement. Nothing in it has been checked against a catalog. */
public sealed interface Statement {
    <T> T accept(StatementVisitor<T> visitor);

    /** This statement, made to return the given columns if it changes rows and has no {@code RETURNING} of its own. */
    default Statement returning(KeyColumns keys) {
        return this;
    }

    /** How many values the caller must supply for {@code ?}. */
    default int parameterCount() {
        return 0;
    }

    /** A query or a change of rows: a statement that has a plan of its own. */
    sealed interface Planned extends Statement {
        Syntax syntax();

        Planned withSyntax(Syntax other);

        @Override
        default int parameterCount() {
            return syntax().parameterCount();
        }
    }

    /** {@code SELECT}, {@code VALUES} or {@code WITH}. */
    record Query(Syntax syntax) implements Planned {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Query withSyntax(Syntax other) {
            return new Query(other);
        }
    }

    /** With no columns named, the source fills the table's columns in order. */
    record Insert(QualifiedName table, List<String> columns, Syntax source, boolean returnsRows) implements Planned {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Syntax syntax() {
            return source;
        }

        @Override
        public Insert withSyntax(Syntax other) {
            return new Insert(table, columns, other, returnsRows);
        }

        @Override
        public Statement returning(KeyColumns keys) {
            return returnsRows ? this : new Insert(table, columns, source.returning(keys), true);
        }
    }

    /** Which statement a {@link Change} is. */
    enum ChangeKind {
        UPDATE,
        DELETE,
        MERGE
    }

    record Change(ChangeKind kind, QualifiedName table, Syntax syntax, boolean returnsRows) implements Planned {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }

        @Override
        public Change withSyntax(Syntax other) {
            return new Change(kind, table, other, returnsRows);
        }

        @Override
        public Statement returning(KeyColumns keys) {
            return returnsRows ? this : new Change(kind, table, syntax.returning(keys), true);
        }
    }

    record Truncate(List<QualifiedName> tables, boolean restartIdentity, boolean cascade) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** How {@link Explain} writes a plan. */
    enum ExplainFormat {
        TEXT,
        JSON
    }

    /**
     * The plan of a {@link Query}, an {@link Insert} or a {@link Change}.
     *
     * @param analyze whether to run the statement, and report what each node did
     * @param rules whether to list the optimizer's rules that fired
     */
    record Explain(Statement statement, boolean analyze, boolean rules, ExplainFormat format) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }

        @Override
        public int parameterCount() {
            return statement.parameterCount();
        }
    }

    /** Option names are in lower case, and an option with no value is {@code "true"}. A null file is the client's stream. */
    record CopyFrom(
            QualifiedName table,
            List<String> columns,
            @Nullable String file,
            Map<String, String> options) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** The file and the options are as for {@link CopyFrom}. {@code whole} is the table, if the statement names one and none of its columns. */
    record CopyTo(
            Query query,
            @Nullable QualifiedName whole,
            @Nullable String file,
            Map<String, String> options) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }

        @Override
        public int parameterCount() {
            return query.parameterCount();
        }
    }

    record CreateTable(
            QualifiedName name, boolean temporary, boolean orReplace, boolean ifNotExists, List<TableElement> elements)
            implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** The columns, if any, rename the query's first ones. The clauses are its {@code ORDER BY} and {@code ON COMMIT}. */
    record CreateTableAs(
            QualifiedName name,
            boolean temporary,
            boolean orReplace,
            boolean ifNotExists,
            List<String> columns,
            List<TableElement> clauses,
            Query query,
            boolean withData)
            implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }

        @Override
        public int parameterCount() {
            return query.parameterCount();
        }
    }

    record AlterTable(QualifiedName name, boolean ifExists, List<Alteration> alterations) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record CreateView(QualifiedName name, boolean orReplace, boolean ifNotExists, List<String> columns, Query query)
            implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record CreateStar(
            QualifiedName name, boolean orReplace, boolean ifNotExists, StarJoin.Role fact, List<StarJoin> joins)
            implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record Attach(AttachmentDefinition attachment, boolean ifNotExists) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record Detach(String name, boolean ifExists, boolean cascade) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record CreateSchema(String name, boolean ifNotExists) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record CreateIndex(TableElement.Index index, boolean ifNotExists, QualifiedName table) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record CreateSequence(QualifiedName name, boolean temporary, boolean ifNotExists, SequenceOptions options)
            implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record AlterSequence(QualifiedName name, boolean ifExists, SequenceOptions options) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** With {@code rowsOf}, the function returns the columns of that table or view. */
    record CreateFunction(
            QualifiedName name,
            boolean orReplace,
            FunctionDefinition definition,
            @Nullable QualifiedName rowsOf) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** A new name or schema for anything but a table, or a new name for a view's column. */
    record Rename(ObjectKind kind, ObjectName name, boolean ifExists, Alteration change) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record ShowCreate(ObjectKind kind, ObjectName name) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** A null text removes the comment. */
    record CommentOnObject(
            ObjectKind kind, ObjectName name, @Nullable String text) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record DefineType(QualifiedName name, TypeAction action) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** What a statement drops, renames, shows or comments on. */
    enum ObjectKind {
        TABLE,
        VIEW,
        MATERIALIZED_VIEW,
        STAR,
        INDEX,
        SCHEMA,
        SEQUENCE,
        FUNCTION,
        TYPE,
        DOMAIN
    }

    record CreateMaterializedView(CreateView view, boolean withData) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record Refresh(QualifiedName name, boolean withData) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** A schema's own name is the {@link QualifiedName#name}. */
    record Drop(ObjectKind kind, List<ObjectName> objects, boolean ifExists, boolean cascade) implements Statement {
        public List<QualifiedName> names() {
            return objects.stream().map(ObjectName::name).toList();
        }

        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** A comment on a table or a view, or on its column. A null text removes the comment. */
    record Comment(
            QualifiedName relation,
            @Nullable String column,
            @Nullable String text) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** The name is in lower case; {@code TIME ZONE} is {@code time_zone}. A null value restores the default. */
    record SetOption(String name, @Nullable String value, boolean local) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** The name is as for {@link SetOption}; {@code SHOW ALL} gives {@code all}. */
    record ShowOption(String name) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record ShowTables(@Nullable String schema) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record Describe(QualifiedName relation) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** Ends a query, or a whole session, by its id in the system tables. */
    record Kill(boolean wholeSession, long id) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** {@code CREATE SNAPSHOT} or {@code DROP SNAPSHOT}; {@code ifPossible} stands for {@code IF [NOT] EXISTS}. */
    record NamedSnapshot(String name, boolean drop, boolean ifPossible) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record AccessControl(AccessStatement statement) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record OfSession(SessionStatement statement) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }

        @Override
        public int parameterCount() {
            if (statement instanceof SessionStatement.Execute execute && execute.arguments() != null) {
                return execute.arguments().parameterCount();
            }
            return statement instanceof SessionStatement.Declare declare
                    ? declare.query().parameterCount()
                    : 0;
        }
    }

    record Backup(String folder) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record Checkpoint() implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** {@code LOCK TABLE} in a mode that keeps writers out. Only {@code SHARE} is not exclusive. */
    record LockTable(List<QualifiedName> tables, boolean exclusive) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** Which statement a {@link Harmless} is. */
    enum HarmlessVerb {
        ANALYZE,
        CLUSTER,
        /** On a schema, an index or a constraint, which keep none. */
        COMMENT,
        /** In a mode that lets others write. */
        LOCK_TABLE,
        REINDEX,
        SET_CONSTRAINTS
    }

    /** A statement of PostgreSQL's that has nothing to do here, with the objects that it names. */
    record Harmless(HarmlessVerb verb, ObjectKind kind, List<QualifiedName> names) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** With no tables, it is about all of them. */
    record Vacuum(List<QualifiedName> tables) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record Begin(boolean readOnly) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * Sets the mode of the open transaction, or with {@code session} that of later ones. Every level of isolation that
     * parses is served by snapshots, so none is kept.
     *
     * @param readOnly null if the statement does not say
     */
    record SetTransaction(boolean session, @Nullable Boolean readOnly) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record Commit() implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record Rollback() implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record Savepoint(String name) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record ReleaseSavepoint(String name) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record RollbackToSavepoint(String name) implements Statement {
        @Override
        public <T> T accept(StatementVisitor<T> visitor) {
            return visitor.visit(this);
        }
    }
}
