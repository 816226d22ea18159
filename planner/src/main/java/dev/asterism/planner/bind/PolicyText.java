package dev.asterism.planner.bind;

import dev.asterism.planner.parser.Spelling;
import dev.asterism.planner.schema.NamedRelation;
import dev.asterism.planner.syntax.SourceText;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.privilege.Policy;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Puts today's names into a policy's condition, which has been bound under the names that it was written with. */
final class PolicyText {
    private final String sql;
    private final SourceText text;
    private final Mentions mentions;
    private final Map<Policy.Source, NamedRelation> relations = new LinkedHashMap<>();

    PolicyText(Policy.Condition condition, Mentions mentions, Function<Policy.Source, NamedRelation> find) {
        this.sql = condition.sql();
        this.text = new SourceText(sql);
        this.mentions = mentions;
        condition.sources().forEach(source -> relations.put(source, find.apply(source)));
    }

    /** The given fields get their table's name before them, so that no column of a subquery can take their place. */
    String withNewNames(List<Field> qualified) {
        // The binder makes some names itself, at the places of others, so there is one edit for each place.
        Map<Integer, SourceText.Edit> edits = new HashMap<>();
        BiConsumer<SqlParserPos, String> replace = (place, name) ->
                edits.put(text.start(place), new SourceText.Edit(text.start(place), text.end(place), name));
        mentions.tables.forEach((name, table) -> replace.accept(
                name.getParserPosition(), spelled(table.relation().fullName())));
        mentions.qualifiers.forEach((name, old) -> {
            RelationName now = present(old);
            if (!now.equals(old)) {
                replace.accept(
                        name.getComponentParserPosition(0).plus(name.getComponentParserPosition(name.names.size() - 2)),
                        name.names.size() > 2 ? spelled(now) : Spelling.of(now.name()));
            }
        });
        mentions.columns.forEach((name, field) -> {
            BoundQuery.Source origin = field.source();
            boolean qualifies = name.isSimple() && qualified.stream().anyMatch(own -> isSame(own, field));
            if (origin != null && (qualifies || isRenamed(field, origin))) {
                replace.accept(
                        name.getComponentParserPosition(name.names.size() - 1),
                        (qualifies ? Spelling.of(origin.relation().name()) + "." : "") + Spelling.of(origin.column()));
            }
        });
        return text.edited(0, sql.length(), edits.values());
    }

    /** A subquery may read the policy's own table again, and has equal fields then. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(Field one, Field other) {
        return one.source() == other.source();
    }

    private RelationName present(RelationName old) {
        return relations.entrySet().stream()
                .filter(each -> {
                    List<String> written = each.getKey().written();
                    return written.get(written.size() - 1).equals(old.name())
                            && (written.size() == 1
                                    || written.get(written.size() - 2).equals(old.schema()));
                })
                .map(each -> each.getValue().fullName())
                .findFirst()
                .orElse(old);
    }

    /** A field that an alias has named keeps that name. */
    private boolean isRenamed(Field field, BoundQuery.Source origin) {
        return !field.name().equals(origin.column())
                && relations.entrySet().stream()
                        .filter(each -> each.getValue().fullName().equals(origin.relation()))
                        .anyMatch(each -> each.getValue().definitions().stream()
                                .anyMatch(column -> column.name().equals(origin.column())
                                        && field.name()
                                                .equals(each.getKey().columns().get(column.id()))));
    }

    private static String spelled(RelationName name) {
        return Spelling.of(name.schema()) + "." + Spelling.of(name.name());
    }
}
