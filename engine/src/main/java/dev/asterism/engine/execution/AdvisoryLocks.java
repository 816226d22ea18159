package dev.asterism.engine.execution;

import dev.asterism.engine.system.Viewpoint;
import dev.asterism.executor.expression.SessionLocks.Lock;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The advisory locks of one database's sessions. One monitor guards them all. */
public final class AdvisoryLocks {
    static final int MOST_PER_SESSION = 10_000;

    /** A waiter looks this often for a cancel, and for the end of another's transaction. */
    private static final long POLL_MILLIS = 10;

    /** A transaction, whose locks lapse by themselves when it ends. Two spans of one transaction are equal. */
    interface Span {
        boolean isOver();
    }

    /** The sessions that have ever asked for a lock. */
    private final Set<Holder> holders = new HashSet<>();

    Holder newHolder(long sessionId) {
        return new Holder(sessionId);
    }

    /** Every lock that is held or awaited. */
    synchronized List<Viewpoint.HeldLock> all() {
        List<Viewpoint.HeldLock> all = new ArrayList<>();
        for (Holder holder : holders) {
            Stream.concat(
                            holder.timesTaken.keySet().stream(),
                            holder.ofTransactions.values().stream().flatMap(Set::stream))
                    .distinct()
                    .filter(holder::holds)
                    .forEach(lock -> all.add(new Viewpoint.HeldLock(holder.sessionId, lock, true)));
            holder.awaited.forEach(lock -> all.add(new Viewpoint.HeldLock(holder.sessionId, lock, false)));
        }
        return all;
    }

    /** What one session holds and waits for. Its own locks never keep it out. */
    final class Holder {
        private final Map<Lock, Long> timesTaken = new HashMap<>();
        private final Map<Span, Set<Lock>> ofTransactions = new HashMap<>();
        private final List<Lock> awaited = new ArrayList<>();
        private final long sessionId;

        private Holder(long sessionId) {
            this.sessionId = sessionId;
        }

        /** With no span, the lock lasts until it is released. */
        boolean take(Lock lock, @Nullable Span span, boolean wait, CancelFlag cancel) {
            synchronized (AdvisoryLocks.this) {
                holders.add(this);
                ofTransactions.keySet().removeIf(Span::isOver);
                if (wait) {
                    await(lock, cancel);
                } else if (!blockers(lock).isEmpty()) {
                    return false;
                }
                int held = timesTaken.size()
                        + ofTransactions.values().stream().mapToInt(Set::size).sum();
                if (held >= MOST_PER_SESSION && !holds(lock)) {
                    throw new AsterismException(
                            SqlState.LIMIT_EXCEEDED,
                            "a session can hold at most %d advisory locks".formatted(MOST_PER_SESSION));
                }
                if (span == null) {
                    timesTaken.merge(lock, 1L, Long::sum);
                } else {
                    ofTransactions
                            .computeIfAbsent(span, first -> new HashSet<>())
                            .add(lock);
                }
                return true;
            }
        }

        boolean release(Lock lock) {
            synchronized (AdvisoryLocks.this) {
                boolean held = timesTaken.containsKey(lock);
                timesTaken.computeIfPresent(lock, (same, times) -> times == 1 ? null : times - 1);
                AdvisoryLocks.this.notifyAll();
                return held;
            }
        }

        void releaseAll() {
            synchronized (AdvisoryLocks.this) {
                timesTaken.clear();
            }
        }

        void close() {
            synchronized (AdvisoryLocks.this) {
                holders.remove(this);
            }
        }

        private void await(Lock lock, CancelFlag cancel) {
            awaited.add(lock);
            try {
                while (!blockers(lock).isEmpty()) {
                    if (waitsFor(this, new HashSet<>())) {
                        throw new AsterismException(
                                SqlState.DEADLOCK,
                                "deadlock: the holder of this advisory lock waits for one that this session holds");
                    }
                    cancel.check();
                    AdvisoryLocks.this.wait(POLL_MILLIS);
                }
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
                throw new AsterismException(SqlState.QUERY_CANCELLED, "the wait for an advisory lock was interrupted");
            } finally {
                awaited.remove(lock);
            }
        }

        private boolean waitsFor(Holder other, Set<Holder> visited) {
            return visited.add(this)
                    && awaited.stream()
                            .flatMap(lock -> blockers(lock).stream())
                            .anyMatch(blocker -> blocker.equals(other) || blocker.waitsFor(other, visited));
        }

        private List<Holder> blockers(Lock wanted) {
            Lock exclusive = new Lock(wanted.key(), false);
            Lock shared = new Lock(wanted.key(), true);
            return holders.stream()
                    .filter(other -> !other.equals(this)
                            && (other.holds(exclusive) || (!wanted.shared() && other.holds(shared))))
                    .toList();
        }

        private boolean holds(Lock lock) {
            return timesTaken.containsKey(lock)
                    || ofTransactions.entrySet().stream()
                            .anyMatch(each -> each.getValue().contains(lock)
                                    && !each.getKey().isOver());
        }
    }
}
