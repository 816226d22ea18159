package dev.asterism.formats.file;

import dev.asterism.storage.vector.Batch;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a scan of many files takes from one table of them.
 *
 * @param wanted as for {@link FileTable#read}
 * @param mayPass may ask for the bounds of the wanted columns, and is false if those rows need not be read; null to read all
 * @param finish gives each batch the columns of the scan. It is called in the order of the rows, by one thread at a time
 */
public record TableRead(
        FileTable table,
        List<Integer> wanted,
        @Nullable Predicate<IntFunction<ColumnBounds>> mayPass,
        UnaryOperator<Batch> finish) {}
