package dev.asterism.planner.schema;

import com.google.common.collect.Sets;
import java.util.Set;

/**
 * The relations that a statement reads and writes, by their {@linkplain NamedRelation#id ids}. They come of its text, so a
 * table counts even if the optimizer finds no need to read it.
 *
 * @param reads those that it names itself
 * @param readsInViews those that its views and stars name, at any depth
 */
public record Access(Set<Long> reads, Set<Long> readsInViews, Set<Long> writes) {
    public Access alsoWriting(Set<Long> more) {
        return new Access(reads, readsInViews, Set.copyOf(Sets.union(writes, more)));
    }
}
