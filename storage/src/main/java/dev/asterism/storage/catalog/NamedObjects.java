package dev.asterism.storage.catalog;

import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The named objects of a catalog, with its ways to find them. */
record NamedObjects(
        IdMap<NamedObject> byId, ByKey<RelationName, NamedObject> byName, ByKey<Long, NamedObject> byWhole) {
    static final NamedObjects NONE = new NamedObjects(
            IdMap.empty(),
            new ByKey<>(object -> Stream.of(Catalog.fold(object.schema(), object.name()))),
            new ByKey<>(object -> Stream.ofNullable(object.partOf()).map(NamedObject.Whole::id)));

    /** Adds an object, or replaces the one with its id. */
    NamedObjects with(NamedObject object) {
        NamedObjects rest = without(object.id());
        return new NamedObjects(byId.with(object.id(), object), rest.byName.with(object), rest.byWhole.with(object));
    }

    NamedObjects without(long id) {
        NamedObject old = byId.get(id);
        return old == null ? this : new NamedObjects(byId.with(id, null), byName.without(old), byWhole.without(old));
    }

    /** Removes some of the parts of a whole, with their own parts. */
    NamedObjects withoutParts(long wholeId, Predicate<NamedObject.Whole> which) {
        NamedObjects rest = this;
        for (NamedObject part : byWhole.find(wholeId)) {
            if (which.test(Objects.requireNonNull(part.partOf()))) {
                rest = rest.without(part.id()).withoutParts(part.id(), any -> true);
            }
        }
        return rest;
    }
}
