package dev.asterism.planner.syntax;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Makes the errors that point at a place in a statement. */
public final class Problems {
    private Problems() {}

    public static AsterismException at(SqlState state, String message, SqlParserPos position) {
        return at(new AsterismException(state, message.replaceAll("\\R", " ")), position);
    }

    public static AsterismException at(SqlState state, String message, SqlNode node) {
        return at(state, message, node.getParserPosition());
    }

    public static AsterismException at(AsterismException failure, SqlNode node) {
        return at(failure.saying(failure.problem().replaceAll("\\R", " ")), node.getParserPosition());
    }

    private static AsterismException at(AsterismException failure, SqlParserPos position) {
        return failure.at(new AsterismException.Position(position.getLineNum(), position.getColumnNum()));
    }

    public static AsterismException syntax(String message, SqlParserPos position) {
        return at(SqlState.SYNTAX_ERROR, message, position);
    }

    public static AsterismException syntax(String message, SqlNode node) {
        return syntax(message, node.getParserPosition());
    }

    public static AsterismException unsupported(String feature, SqlNode node) {
        return unsupported(feature, node.getParserPosition());
    }

    public static AsterismException unsupported(String feature, SqlParserPos position) {
        return at(SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported", position);
    }

    /** Does work that knows nothing of the statement, and adds a place to its failure. */
    public static <T extends @Nullable Object> T locating(SqlNode node, Supplier<T> work) {
        try {
            return work.get();
        } catch (AsterismException e) {
            throw at(e, node);
        }
    }

    public static AsterismException tooComplex() {
        return new AsterismException(SqlState.STATEMENT_TOO_COMPLEX, "the statement is nested too deeply");
    }
}
