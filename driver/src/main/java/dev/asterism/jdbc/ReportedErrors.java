package dev.asterism.jdbc;

import dev.asterism.jdbc.error.ErrorFields;
import dev.asterism.jdbc.error.StateClass;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.util.Arrays;
import java.util.Optional;

/** Makes the exceptions that programs catch. JDBC fixes their superclasses, so there is one class for each. */
final class ReportedErrors {
    private ReportedErrors() {}

    /** A session's failure as an {@link AsterismError} of the class that belongs to its SQLSTATE. */
    static SQLException of(SQLException failure) {
        if (failure instanceof AsterismError) {
            return failure;
        }
        if (failure instanceof SQLTimeoutException) {
            return new TimedOut(failure);
        }
        SQLException reported = switch (StateClass.of(String.valueOf(failure.getSQLState()))) {
            case CONNECTION -> new NoConnection(failure);
            case UNSUPPORTED -> new Unsupported(failure);
            case DATA -> new BadData(failure);
            case CONSTRAINT -> new BrokenConstraint(failure);
            case LOGIN -> new BadLogin(failure);
            case ROLLBACK -> new RolledBack(failure);
            case SYNTAX -> new BadStatement(failure);
            case OTHER -> new General(failure);
        };
        Arrays.stream(failure.getSuppressed()).forEach(reported::addSuppressed);
        return reported;
    }

    private static Optional<String> known(String field) {
        return field.isEmpty() ? Optional.empty() : Optional.of(field);
    }

    private interface Fielded extends AsterismError {
        ErrorFields fields();

        @Override
        default String problem() {
            return fields().problem();
        }

        @Override
        default Optional<ErrorPosition> position() {
            return fields().line() == 0
                    ? Optional.empty()
                    : Optional.of(new ErrorPosition(fields().line(), fields().offset()));
        }

        @Override
        default Optional<String> detail() {
            return known(fields().detail());
        }

        @Override
        default Optional<String> hint() {
            return known(fields().hint());
        }

        @Override
        default Optional<String> schema() {
            return known(fields().schema());
        }

        @Override
        default Optional<String> table() {
            return known(fields().table());
        }

        @Override
        default Optional<String> column() {
            return known(fields().column());
        }

        @Override
        default Optional<String> constraint() {
            return known(fields().constraint());
        }
    }

    private static final class NoConnection extends SQLNonTransientConnectionException implements Fielded {
        private static final long serialVersionUID = 1L;
        private final ErrorFields fields;

        NoConnection(SQLException failure) {
            super(failure.getMessage(), failure.getSQLState(), failure.getCause());
            this.fields = ErrorFields.of(failure);
        }

        @Override
        public ErrorFields fields() {
            return fields;
        }
    }

    private static final class Unsupported extends SQLFeatureNotSupportedException implements Fielded {
        private static final long serialVersionUID = 1L;
        private final ErrorFields fields;

        Unsupported(SQLException failure) {
            super(failure.getMessage(), failure.getSQLState(), failure.getCause());
            this.fields = ErrorFields.of(failure);
        }

        @Override
        public ErrorFields fields() {
            return fields;
        }
    }

    private static final class BadData extends SQLDataException implements Fielded {
        private static final long serialVersionUID = 1L;
        private final ErrorFields fields;

        BadData(SQLException failure) {
            super(failure.getMessage(), failure.getSQLState(), failure.getCause());
            this.fields = ErrorFields.of(failure);
        }

        @Override
        public ErrorFields fields() {
            return fields;
        }
    }

    private static final class BrokenConstraint extends SQLIntegrityConstraintViolationException implements Fielded {
        private static final long serialVersionUID = 1L;
        private final ErrorFields fields;

        BrokenConstraint(SQLException failure) {
            super(failure.getMessage(), failure.getSQLState(), failure.getCause());
            this.fields = ErrorFields.of(failure);
        }

        @Override
        public ErrorFields fields() {
            return fields;
        }
    }

    private static final class BadLogin extends SQLInvalidAuthorizationSpecException implements Fielded {
        private static final long serialVersionUID = 1L;
        private final ErrorFields fields;

        BadLogin(SQLException failure) {
            super(failure.getMessage(), failure.getSQLState(), failure.getCause());
            this.fields = ErrorFields.of(failure);
        }

        @Override
        public ErrorFields fields() {
            return fields;
        }
    }

    private static final class RolledBack extends SQLTransactionRollbackException implements Fielded {
        private static final long serialVersionUID = 1L;
        private final ErrorFields fields;

        RolledBack(SQLException failure) {
            super(failure.getMessage(), failure.getSQLState(), failure.getCause());
            this.fields = ErrorFields.of(failure);
        }

        @Override
        public ErrorFields fields() {
            return fields;
        }
    }

    private static final class BadStatement extends SQLSyntaxErrorException implements Fielded {
        private static final long serialVersionUID = 1L;
        private final ErrorFields fields;

        BadStatement(SQLException failure) {
            super(failure.getMessage(), failure.getSQLState(), failure.getCause());
            this.fields = ErrorFields.of(failure);
        }

        @Override
        public ErrorFields fields() {
            return fields;
        }
    }

    private static final class General extends SQLException implements Fielded {
        private static final long serialVersionUID = 1L;
        private final ErrorFields fields;

        General(SQLException failure) {
            super(failure.getMessage(), failure.getSQLState(), failure.getCause());
            this.fields = ErrorFields.of(failure);
        }

        @Override
        public ErrorFields fields() {
            return fields;
        }
    }

    private static final class TimedOut extends SQLTimeoutException implements Fielded {
        private static final long serialVersionUID = 1L;
        private final ErrorFields fields;

        TimedOut(SQLException failure) {
            super(failure.getMessage(), failure.getSQLState(), failure.getCause());
            this.fields = ErrorFields.of(failure);
        }

        @Override
        public ErrorFields fields() {
            return fields;
        }
    }
}
