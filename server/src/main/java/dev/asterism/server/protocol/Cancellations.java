package dev.asterism.server.protocol;

import dev.asterism.jdbc.backend.Cancellation;
import java.util.HashMap;
import java.util.Map;

/** The executions of one session that a cancel can reach. A cancel may overtake its execution on the way here. */
final class Cancellations {
    private final Map<Long, Cancellation> live = new HashMap<>();
    private long lastStarted;
    private long cancelledEarly;

    synchronized Cancellation start(long execution) {
        Cancellation cancellation = new Cancellation();
        if (execution == cancelledEarly) {
            cancellation.cancel();
        }
        lastStarted = execution;
        live.put(execution, cancellation);
        return cancellation;
    }

    synchronized void end(long execution) {
        live.remove(execution);
    }

    void cancel(long execution) {
        Cancellation cancellation;
        synchronized (this) {
            if (execution > lastStarted) {
                cancelledEarly = execution;
            }
            cancellation = live.get(execution);
        }
        if (cancellation != null) {
            cancellation.cancel();
        }
    }
}
