package dev.asterism.jdbc.remote;

import dev.asterism.jdbc.backend.BatchAnswer;
import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.wire.ParameterCodec;
import dev.asterism.jdbc.wire.ShapeCodec;
import dev.asterism.jdbc.wire.StatementCodec;
import dev.asterism.jdbc.wire.Wire;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement of a remote session. Each call carries its whole preparation, so the server keeps nothing for it. */
record RemotePrepared(RemoteSession session, Preparation preparation) implements Prepared {
    @Override
    public Description describe() throws SQLException {
        return ShapeCodec.decode(
                session.call(nextCall().setDescribe(ParameterCodec.requireUnicode(preparation.sql()))));
    }

    @Override
    public Result execute(List<@Nullable Object> parameters, ExecutionOptions options) throws SQLException {
        return session.callForRows(
                nextCall()
                        .setExecute(RemoteSession.execution(preparation.sql(), List.of(parameters), options))
                        .setFetchSize(options.fetchSize()),
                options);
    }

    @Override
    public BatchAnswer executeBatch(List<List<@Nullable Object>> parameterRows, ExecutionOptions options)
            throws SQLException {
        List<Long> counts = new ArrayList<>(parameterRows.size());
        GatheredRows keys = new GatheredRows();
        BatchParts.Sender sender = part -> {
            if (preparation.keys().wanted()) {
                RemoteResult result = session.callForRows(nextCall().setReturningBatch(part), options);
                counts.addAll(result.updateCounts());
                keys.add(result);
            } else {
                counts.addAll(session.cancellableCall(nextCall().setBatch(part), options)
                        .getUpdateCountsList());
            }
        };
        new BatchParts(session, preparation.sql(), options, sender).send(parameterRows);
        return new BatchAnswer(counts, keys.columns().isEmpty() ? null : keys);
    }

    private Wire.CallRequest.Builder nextCall() throws SQLException {
        if (preparation.declaredTypes().isEmpty() && !preparation.keys().wanted()) {
            return session.nextCall();
        }
        if (!session.takesPreparation()) {
            throw SqlErrors.of(
                    SqlErrors.NOT_SUPPORTED,
                    "The server is older than this driver, which cannot ask it for generated keys or declare types; upgrade the server");
        }
        return session.nextCall().setPreparation(StatementCodec.encode(preparation));
    }
}
