package dev.asterism.frameworks.liquibase;

import java.sql.SQLTransactionRollbackException;
import liquibase.database.Database;
import liquibase.exception.LockException;
import liquibase.lockservice.StandardLockService;

/** When two programs take Liquibase's lock at once, one fails at its commit. That one waits, as if it had found the lock taken. */
public final class ConflictAwareLockService extends StandardLockService {
    @Override
    public int getPriority() {
        return PRIORITY_DATABASE;
    }

    @Override
    public boolean supports(Database database) {
        return database instanceof AsterismDatabase;
    }

    @Override
    public boolean acquireLock() throws LockException {
        try {
            return super.acquireLock();
        } catch (LockException failure) {
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (cause instanceof SQLTransactionRollbackException) {
                    return false;
                }
            }
            throw failure;
        }
    }
}
