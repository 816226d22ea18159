package dev.asterism.engine.system;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.StarDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The views of {@code information_schema} that list star schemas and their relations. */
final class StarViews {
    private record Star(Catalog catalog, ViewDefinition view, StarDefinition shape) {
        TableDefinition table(String role) {
            return catalog.table(shape.tableId(role));
        }

        TableDefinition fact() {
            return table(shape.factRole());
        }

        String columns(String role, List<Integer> columnIds) {
            return columnIds.stream().map(id -> table(role).column(id).name()).collect(Collectors.joining(", "));
        }
    }

    private record Join(Star star, int position, StarDefinition.Relation relation) {
        TableDefinition table() {
            return star.table(relation.role());
        }
    }

    private StarViews() {}

    static List<SystemView<?>> all() {
        return List.of(starSchemas(), starRelations());
    }

    private static SystemView<Star> starSchemas() {
        return new SystemView<>("star_schemas", StarViews::stars)
                .fullName(
                        "star",
                        star -> star.view().schema(),
                        star -> star.view().name())
                .fullName(
                        "table",
                        star -> star.fact().schema(),
                        star -> star.fact().name())
                .text("role_name", star -> star.shape().factRole())
                .text("remarks", star -> star.view().comment());
    }

    private static SystemView<Join> starRelations() {
        return new SystemView<Join>("star_relations", catalog -> stars(catalog).flatMap(StarViews::joinsOf))
                .fullName(
                        "star",
                        join -> join.star().view().schema(),
                        join -> join.star().view().name())
                .integer("ordinal_position", Join::position)
                .text("join_type", join -> join.relation().outer() ? "LEFT" : "INNER")
                .fullName(
                        "table",
                        join -> join.table().schema(),
                        join -> join.table().name())
                .text("role_name", join -> join.relation().role())
                .text(
                        "key_columns",
                        join -> join.star()
                                .columns(join.relation().role(), join.relation().columnIds()))
                .text("parent_role_name", join -> join.relation().parentRole())
                .text(
                        "parent_columns",
                        join -> join.star()
                                .columns(
                                        join.relation().parentRole(),
                                        join.relation().parentColumnIds()));
    }

    private static Stream<Star> stars(Catalog catalog) {
        return catalog.views().stream()
                .flatMap(view -> Stream.ofNullable(view.star()).map(shape -> new Star(catalog, view, shape)));
    }

    private static Stream<Join> joinsOf(Star star) {
        List<StarDefinition.Relation> relations = star.shape().relations();
        return IntStream.range(0, relations.size()).mapToObj(index -> new Join(star, index + 1, relations.get(index)));
    }
}
