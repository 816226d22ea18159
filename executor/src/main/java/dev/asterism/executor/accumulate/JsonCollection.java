package dev.asterism.executor.accumulate;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.sort.RowBuffer;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonBuilder;
import dev.asterism.storage.json.Spacing;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.List;
import java.util.Set;

/**
 * {@code JSON_AGG} and its kin: an array of the first column's values, or an object of its keys and the second's values.
 * The values are JSON already.
 */
record JsonCollection(boolean object, boolean binary) implements CollectedRows.Summary {
    /** The builder's array as it grows, the finished value, and its copy in the result. */
    private static final int COPIES = 4;

    private static final int ENTRY_BYTES = 8;

    static final Set<String> NAMES = Set.of("json_agg", "jsonb_agg", "json_object_agg", "jsonb_object_agg");

    /** Replaces a call's arguments with what is collected, which is never NULL. */
    static void convert(List<Expression> arguments, DataType type) {
        int last = arguments.size() - 1;
        if (last > 0) {
            arguments.set(0, new Expression.Call("json_key", List.of(arguments.get(0)), DataType.VARCHAR));
        }
        arguments.set(
                last, new Expression.Call(type.kind().shortName() + "_element", List.of(arguments.get(last)), type));
    }

    @Override
    public void append(RowBuffer rows, int[] ids, int from, int to, VectorBuilder out) {
        JsonBuilder json = object
                ? JsonBuilder.of(binary).startObject()
                : JsonBuilder.of(binary).startArray();
        for (int i = from; i < to; i++) {
            int place = RowBuffer.place(ids[i]);
            if (object) {
                json.key(page(rows, 0, ids[i]).getString(place));
            }
            json.value(page(rows, object ? 1 : 0, ids[i]).getJson(place));
        }
        Json value = json.end(object ? Spacing.EVERYWHERE : Spacing.AFTER).build();
        out.appendBytes(value.data(), value.from(), value.to());
    }

    @Override
    public long scratchBytes(RowBuffer rows, int[] ids, int from, int to) {
        long bytes = 0;
        for (int i = from; i < to; i++) {
            for (int column = 0; column < (object ? 2 : 1); column++) {
                bytes += ENTRY_BYTES + page(rows, column, ids[i]).length(RowBuffer.place(ids[i]));
            }
        }
        return COPIES * bytes;
    }

    private static BytesVector page(RowBuffer rows, int column, int id) {
        return (BytesVector) rows.page(column, id);
    }
}
