package dev.asterism.jdbc.wire;

import dev.asterism.jdbc.backend.ResultColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The columns of a session's recent results, which both ends keep in step so that a repeated query need not send them
 * again.
 */
public final class RecentShapes {
    private static final int SLOTS = 64;

    private final List<List<ResultColumn>> slots = new ArrayList<>(Collections.nCopies(SLOTS, List.of()));

    /** Puts a result's columns into a reply that is otherwise whole, or only the slot that holds them. */
    public Wire.Reply.Builder send(String sql, List<ResultColumn> columns, Wire.Reply.Builder reply) {
        int slot = Math.floorMod(sql.hashCode(), SLOTS);
        if (!columns.isEmpty()) {
            reply.setShapeSlot(slot + 1);
            if (!slots.get(slot).equals(columns)) {
                reply.setShape(ShapeCodec.encode(columns, List.of()));
                slots.set(slot, columns);
            }
        }
        return reply;
    }

    public List<ResultColumn> receive(Wire.Reply reply) {
        if (reply.getShapeSlot() == 0) {
            return List.of();
        }
        if (reply.hasShape()) {
            slots.set(
                    reply.getShapeSlot() - 1,
                    List.copyOf(ShapeCodec.decode(reply).columns()));
        }
        return slots.get(reply.getShapeSlot() - 1);
    }
}
