package dev.asterism.executor.lookup;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.evaluate.Memberships;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.ParameterizedLookupExec;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.profile.NodeProfile;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.snapshot.KeyCursor;
import dev.asterism.storage.snapshot.KeyRange;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link ParameterizedLookupExec} whose keys are constants. The index tells how many rows a key or a range has
 * before any is read, so a run whose values name much of the table scans it instead.
 */
public final class ConstantLookup implements OperatorFactory {
    private static final int ALWAYS_FETCHED_ROWS = 1024;
    private static final int MOST_FETCHED_ROWS = 1 << 20;
    /** Fetching a row costs as much as scanning this many. */
    private static final int SCANNED_PER_FETCHED = 128;

    private final ParameterizedLookupExec plan;
    private final ScanExec table;
    private final TableData data;
    private final Run run;
    private @Nullable Reservation memory;
    private long[] rowIds = {};
    private int rowCount;
    private int lookups;

    private ConstantLookup(ParameterizedLookupExec plan, LookupContext context, Run run) {
        this.plan = plan;
        this.table = (ScanExec) plan.table();
        this.data = context.data(table.tableId());
        this.run = run;
    }

    public static OperatorFactory open(ParameterizedLookupExec plan, LookupContext context, Run run) {
        ConstantLookup lookup = new ConstantLookup(plan, context, run);
        boolean found = lookup.find(Objects.requireNonNull(plan.constants()));
        NodeProfile profile = context.profile(plan);
        if (profile != null) {
            profile.count("lookups", lookup.lookups);
            if (!found) {
                profile.note("switched to a scan");
            }
        }
        if (found) {
            return lookup;
        }
        lookup.close();
        return run.open(plan.asScan());
    }

    /** Collects the rows' ids in the table's order. False if a scan is to find them. */
    private boolean find(ParameterizedLookupExec.ConstantKeys keys) {
        List<KeyRange> ranges = ranges(keys);
        if (ranges == null) {
            return false;
        }
        long limit = keys.forced()
                ? Integer.MAX_VALUE / 2
                : Math.max(ALWAYS_FETCHED_ROWS, Math.min(MOST_FETCHED_ROWS, data.rowCount() / SCANNED_PER_FETCHED));
        KeyCursor cursor = data.index(Objects.requireNonNull(plan.index())).cursor();
        for (KeyRange range : ranges) {
            run.checkCancelled();
            cursor.seek(range);
            lookups++;
            if (rowCount + cursor.remaining() > limit || !makeRoom((int) (rowCount + cursor.remaining()))) {
                return false;
            }
            rowCount = cursor.read(rowIds, rowCount);
        }
        sortDistinct();
        return true;
    }

    /** Null if a value fails, which the scan reports only if a row reaches it, or if nothing limits the keys. */
    private @Nullable List<KeyRange> ranges(ParameterizedLookupExec.ConstantKeys keys) {
        try {
            int prefixLength = keys.prefixes().get(0).size();
            FlatVector[] bounds = new FlatVector[2];
            for (int side = 0; side < bounds.length; side++) {
                Expression bound = side == 0 ? keys.low() : keys.high();
                if (bound != null) {
                    Object value = valueOf(bound);
                    if (value == null) {
                        return List.of();
                    }
                    bounds[side] = KeyValues.bound(value, bound.type(), keyType(prefixLength));
                }
            }
            if (prefixLength == 0 && bounds[0] == null && bounds[1] == null) {
                return null;
            }
            List<KeyRange> ranges = new ArrayList<>(keys.prefixes().size());
            List<List<Expression>> prefixes = withArraysSpread(keys.prefixes());
            if (prefixes == null) {
                return null;
            }
            for (List<Expression> values : prefixes) {
                List<FlatVector> prefix = prefix(values);
                if (prefix != null) {
                    ranges.add(new KeyRange(prefix, 0, bounds[0], bounds[1]));
                }
            }
            return ranges;
        } catch (AsterismException failure) {
            run.checkCancelled();
            return null;
        }
    }

    /** An array in the place of a single key stands for each of its elements. Null if that makes too many keys. */
    private @Nullable List<List<Expression>> withArraysSpread(List<List<Expression>> written) {
        List<List<Expression>> prefixes = written;
        for (int key = 0; key < written.get(0).size() && !prefixes.isEmpty(); key++) {
            if (keyType(key) instanceof ArrayType || !hasArrayAt(key, prefixes)) {
                continue;
            }
            List<List<Expression>> spread = new ArrayList<>();
            for (List<Expression> prefix : prefixes) {
                Expression value = prefix.get(key);
                for (Expression element : value.type() instanceof ArrayType
                        ? Memberships.elements(value, run.evaluation())
                        : List.of(value)) {
                    List<Expression> values = new ArrayList<>(prefix);
                    values.set(key, element);
                    spread.add(values);
                }
                if (spread.size() > MOST_FETCHED_ROWS) {
                    return null;
                }
            }
            prefixes = spread;
        }
        return prefixes;
    }

    private static boolean hasArrayAt(int key, List<List<Expression>> prefixes) {
        for (List<Expression> prefix : prefixes) {
            if (prefix.get(key).type() instanceof ArrayType) {
                return true;
            }
        }
        return false;
    }

    /** Null if no row can have these values. */
    private @Nullable List<FlatVector> prefix(List<Expression> values) {
        List<FlatVector> prefix = new ArrayList<>(values.size());
        for (Expression expression : values) {
            Object value = valueOf(expression);
            FlatVector key = value == null ? null : KeyValues.equalTo(value, expression.type(), keyType(prefix.size()));
            if (key == null) {
                return null;
            }
            prefix.add(key);
        }
        return prefix;
    }

    private @Nullable Object valueOf(Expression constant) {
        return constant instanceof Expression.Parameter parameter
                ? run.evaluation().parameters().get(parameter.index())
                : Evaluators.constant(constant, run.evaluation());
    }

    private DataType keyType(int key) {
        return table.columns().get(plan.keyChannels().get(key)).type();
    }

    private boolean makeRoom(int rows) {
        if (rows <= rowIds.length) {
            return true;
        }
        int length = Math.max(rows, 2 * rowIds.length);
        if (length > ALWAYS_FETCHED_ROWS) {
            memory = memory == null ? run.reserve("lookup in " + table.tableName()) : memory;
            if (!memory.tryGrow((long) Long.BYTES * (length - rowIds.length))) {
                return false;
            }
        }
        rowIds = Arrays.copyOf(rowIds, length);
        return true;
    }

    /** A list may name a key twice. */
    private void sortDistinct() {
        if (rowCount < 2) {
            return;
        }
        Arrays.sort(rowIds, 0, rowCount);
        int kept = 1;
        for (int i = 1; i < rowCount; i++) {
            if (rowIds[i] != rowIds[kept - 1]) {
                rowIds[kept++] = rowIds[i];
            }
        }
        rowCount = kept;
    }

    @Override
    public int morselCount() {
        return (rowCount + run.batchRows() - 1) / run.batchRows();
    }

    @Override
    public Operator newOperator() {
        int[] wholeRow = rowCount == 1 ? plainColumns() : null;
        LookupSteps steps =
                wholeRow == null ? new LookupSteps(plan, table.columns().size(), false, run.evaluation()) : null;
        return new Operator() {
            private long @Nullable [] pending;

            @Override
            public void start(int morsel) {
                int from = morsel * run.batchRows();
                pending = Arrays.copyOfRange(rowIds, from, Math.min(rowCount, from + run.batchRows()));
            }

            @Override
            public @Nullable Batch next() {
                long[] ids = pending;
                pending = null;
                if (ids == null) {
                    return null;
                }
                return steps == null
                        ? Batch.of(1, data.fetchRow(Objects.requireNonNull(wholeRow), ids[0]))
                        : steps.apply(FetchedColumn.rows(table, data, LongVector.of(ids)));
            }

            @Override
            public boolean hasEnded() {
                return pending == null;
            }
        };
    }

    /** The ids of the stored columns that are the output; null if anything is to be tested or computed. */
    private int @Nullable [] plainColumns() {
        if (plan.filter() != null) {
            return null;
        }
        int[] ids = new int[plan.projections().size()];
        for (int i = 0; i < ids.length; i++) {
            if (!(plan.projections().get(i) instanceof Expression.Column column)) {
                return null;
            }
            ids[i] = table.columns().get(column.channel()).id();
            if (ids[i] == ScanExec.ScanColumn.ROW_ID) {
                return null;
            }
        }
        return ids;
    }

    @Override
    public void close() {
        if (memory != null) {
            memory.close();
        }
    }
}
