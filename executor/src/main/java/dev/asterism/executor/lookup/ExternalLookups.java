package dev.asterism.executor.lookup;

import dev.asterism.executor.plan.ExternalScanExec;
import java.util.List;

/** Opens lookups into rows that the caller of a run supplies, such as a table of another database. */
public interface ExternalLookups {
    /** For a run whose plan looks up nothing outside the store. */
    ExternalLookups NONE = (rows, keyChannels) -> {
        throw new IllegalArgumentException("no keys can be looked up in " + rows.source());
    };

    /** A source of those rows of a scan whose given channels equal a key. It has the scan's columns. */
    LookupSource open(ExternalScanExec rows, List<Integer> keyChannels);
}
