package dev.asterism.executor.aggregate;

import dev.asterism.executor.accumulate.AggregateFunction;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Vector;
import java.util.List;

/**
 * One grouping set of an aggregation. The expressions that it needs are evaluated beforehand, into the channels of a
 * prepared batch.
 *
 * @param channelTypes the types of the prepared batch
 */
record Grouping(List<DataType> channelTypes, List<Integer> keyChannels, List<Call> calls) {
    /** An aggregate and the channels of its inputs. */
    record Call(AggregateFunction function, List<Integer> inputChannels) {}

    List<DataType> keyTypes() {
        return keyChannels.stream().map(channelTypes::get).toList();
    }

    /** Whether each aggregate's state is small, and may be merged into another of the same table or of several. */
    boolean mergesCheaply() {
        return calls.stream()
                .map(Call::function)
                .noneMatch(function -> function.distinct()
                        || function.keepsRows()
                        || function.name().equals("approx_count_distinct"));
    }

    Vector[] keys(Batch prepared) {
        return columns(prepared, keyChannels);
    }

    static Vector[] columns(Batch prepared, List<Integer> channels) {
        Vector[] columns = new Vector[channels.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = prepared.column(channels.get(i));
        }
        return columns;
    }
}
