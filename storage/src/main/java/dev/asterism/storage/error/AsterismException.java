package dev.asterism.storage.error;

import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A failure to report to the user: a SQLSTATE, one line that names the object and the value, and fields for programs.
 * A field of text is empty where it is not known. The methods that fill one give a copy.
 */
public final class AsterismException extends RuntimeException {
    private static final long serialVersionUID = 2L;

    /** A place in the statement's text. Lines and columns count from 1. */
    public record Position(int line, int column) implements Serializable {}

    private final SqlState state;
    private @Nullable Position position;
    private String detail = "";
    private String hint = "";
    private String schema = "";
    private String table = "";
    private String column = "";
    private String constraint = "";
    private transient Map<String, @Nullable Object> values = Map.of();

    public AsterismException(SqlState state, String problem) {
        this(state, problem, null);
    }

    public AsterismException(SqlState state, String problem, @Nullable Throwable cause) {
        super(problem, cause);
        this.state = state;
    }

    /** Refuses valid SQL by the name of its feature. */
    public static AsterismException unsupported(String feature) {
        return new AsterismException(SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported");
    }

    public AsterismException at(Position place) {
        AsterismException copy = saying(problem());
        copy.position = place;
        return copy;
    }

    /** Adds the data at fault, such as a key's values. */
    public AsterismException withDetail(String text) {
        AsterismException copy = saying(problem());
        copy.detail = text;
        return copy;
    }

    /** Adds advice, such as the name that was probably meant. */
    public AsterismException withHint(String text) {
        AsterismException copy = saying(problem());
        copy.hint = text;
        return copy;
    }

    public AsterismException aboutTable(String schemaName, String tableName) {
        AsterismException copy = saying(problem());
        copy.schema = schemaName;
        copy.table = tableName;
        return copy;
    }

    public AsterismException aboutColumn(String name) {
        AsterismException copy = saying(problem());
        copy.column = name;
        return copy;
    }

    public AsterismException aboutConstraint(String name) {
        AsterismException copy = saying(problem());
        copy.constraint = name;
        return copy;
    }

    /** Adds boxed values of the row that broke a constraint, by their columns' names. They are never sent to a client. */
    public AsterismException aboutValues(Map<String, @Nullable Object> byColumn) {
        AsterismException copy = saying(problem());
        copy.values = byColumn;
        return copy;
    }

    /** The same failure and fields, with other words for the problem. */
    public AsterismException saying(String problem) {
        AsterismException copy = new AsterismException(state, problem, getCause());
        copy.position = position;
        copy.detail = detail;
        copy.hint = hint;
        copy.schema = schema;
        copy.table = table;
        copy.column = column;
        copy.constraint = constraint;
        copy.values = values();
        return copy;
    }

    public SqlState state() {
        return state;
    }

    /** What went wrong, without the hint and the position. */
    public String problem() {
        return String.valueOf(super.getMessage());
    }

    public @Nullable Position position() {
        return position;
    }

    public String detail() {
        return detail;
    }

    public String hint() {
        return hint;
    }

    public String schema() {
        return schema;
    }

    public String table() {
        return table;
    }

    public String column() {
        return column;
    }

    public String constraint() {
        return constraint;
    }

    /** They are lost when the failure is serialized. */
    public Map<String, @Nullable Object> values() {
        return Objects.requireNonNullElse(values, Map.of());
    }

    /** The line that people see: the problem, the hint and the position. Some clients can show nothing else. */
    @Override
    public String getMessage() {
        return problem()
                + (hint.isEmpty() ? "" : " (" + hint + ")")
                + (position == null ? "" : " at line " + position.line() + ", column " + position.column());
    }
}
