package dev.asterism.engine.execution;

import dev.asterism.engine.activity.RunningQuery;
import dev.asterism.executor.expression.SessionLocks;
import dev.asterism.executor.pipeline.CancelFlag;
import org.jspecify.annotations.Nullable;

/** A statement's way to its session's advisory locks. Outside a block, the statement itself is the transaction. */
record StatementLocks(SessionState session, @Nullable RunningQuery query, CancelFlag cancel) implements SessionLocks {
    private record OfBlock(Transactions transactions, long number) implements AdvisoryLocks.Span {
        @Override
        public boolean isOver() {
            return transactions.blockNumber() != number;
        }
    }

    private record OfStatement(@Nullable RunningQuery query) implements AdvisoryLocks.Span {
        @Override
        public boolean isOver() {
            return query == null || query.hasEnded();
        }
    }

    @Override
    public boolean take(Lock lock, boolean forTransaction, boolean wait) {
        return session.locks().take(lock, forTransaction ? transaction() : null, wait, cancel);
    }

    private AdvisoryLocks.Span transaction() {
        long block = session.transactions().blockNumber();
        return block == Transactions.NO_BLOCK ? new OfStatement(query) : new OfBlock(session.transactions(), block);
    }

    @Override
    public boolean release(Lock lock) {
        return session.locks().release(lock);
    }

    @Override
    public void releaseAll() {
        session.locks().releaseAll();
    }
}
