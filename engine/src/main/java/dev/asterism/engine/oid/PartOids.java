package dev.asterism.engine.oid;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.Identified;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The oids of what has no id in the catalog, such as a schema, a role or an index. Each comes of a hash of the name, and
 * is remembered so that no two are the same. Threads may share it.
 */
public final class PartOids {
    /** Stands for the whole of what belongs to the database itself. */
    public static final long NO_WHOLE = 0;

    /** Fewer parts than this are never looked through for dropped ones. */
    private static final int FEW = 50_000;

    private final Map<Part, Long> oids = new HashMap<>();
    private final Map<Long, Part> parts = new HashMap<>();
    private Set<Part> missedLastTime = Set.of();
    private int nextCleaning = FEW;

    /** What sort of thing a part is. */
    public enum Kind {
        SCHEMA,
        ROLE,
        ATTACHED_TABLE,
        INDEX,
        CONSTRAINT,
        DEFAULT,
        LABEL,
        POLICY,
        DEFAULT_PRIVILEGES
    }

    /** Something that has a name within a table or a type, or else within {@link #NO_WHOLE}. */
    public record Part(Kind kind, long wholeId, String name) {}

    public synchronized long of(Kind kind, long wholeId, String name) {
        Part part = new Part(kind, wholeId, name);
        Long known = oids.get(part);
        if (known != null) {
            return known;
        }
        long hash = Objects.hash(kind.name(), wholeId * 0x9E3779B97F4A7C15L, name);
        while (parts.putIfAbsent(inRange(hash), part) != null) {
            hash++;
        }
        oids.put(part, inRange(hash));
        return inRange(hash);
    }

    public synchronized Optional<Part> find(long oid) {
        return Optional.ofNullable(parts.get(oid));
    }

    /**
     * Now and then forgets the parts of what has been dropped. A whole must be missing twice, since at first it may only
     * not be committed yet.
     */
    public synchronized void forgetDropped(Catalog catalog) {
        if (oids.size() < nextCleaning) {
            return;
        }
        Set<Long> ids = catalog.all().map(Identified::id).collect(Collectors.toSet());
        Set<Part> missed = oids.keySet().stream()
                .filter(part -> part.wholeId() != NO_WHOLE && !ids.contains(part.wholeId()))
                .collect(Collectors.toSet());
        missedLastTime.stream().filter(missed::remove).forEach(part -> parts.remove(oids.remove(part)));
        missedLastTime = missed;
        nextCleaning = oids.size() + FEW;
    }

    private static long inRange(long hash) {
        return Oids.FIRST_OF_PARTS + Math.floorMod(hash, Oids.FIRST_OF_PARTS);
    }
}
