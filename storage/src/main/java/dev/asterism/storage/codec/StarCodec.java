package dev.asterism.storage.codec;

import dev.asterism.storage.catalog.StarDefinition;
import dev.asterism.storage.format.Stored;

/** The shape of a star schema as a message. */
final class StarCodec {
    private StarCodec() {}

    static Stored.Star encode(StarDefinition star) {
        Stored.Star.Builder stored =
                Stored.Star.newBuilder().setFactRole(star.factRole()).setFactTableId(star.factTableId());
        for (StarDefinition.Relation relation : star.relations()) {
            stored.addRelationsBuilder()
                    .setRole(relation.role())
                    .setTableId(relation.tableId())
                    .addAllColumnIds(relation.columnIds())
                    .setParentRole(relation.parentRole())
                    .addAllParentColumnIds(relation.parentColumnIds())
                    .setOuter(relation.outer());
        }
        return stored.build();
    }

    static StarDefinition decode(Stored.Star star) {
        return new StarDefinition(
                star.getFactRole(),
                star.getFactTableId(),
                star.getRelationsList().stream().map(StarCodec::decode).toList());
    }

    private static StarDefinition.Relation decode(Stored.StarRelation relation) {
        return new StarDefinition.Relation(
                relation.getRole(),
                relation.getTableId(),
                relation.getColumnIdsList(),
                relation.getParentRole(),
                relation.getParentColumnIdsList(),
                relation.getOuter());
    }
}
