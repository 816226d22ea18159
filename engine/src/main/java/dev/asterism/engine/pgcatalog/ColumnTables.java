package dev.asterism.engine.pgcatalog;

import com.google.common.collect.Lists;
import dev.asterism.engine.oid.BuiltInType;
import dev.asterism.engine.oid.Oids;
import dev.asterism.engine.oid.PartOids;
import dev.asterism.engine.system.Focus;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.snapshot.ColumnStatistics;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.type.ArrayType;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code pg_attribute}, and the other lists of columns. */
final class ColumnTables {
    /** A column, and its place from 1. A column that the role may not see leaves a gap. */
    record Attribute(ClassRow relation, ColumnDefinition definition, int number) {
        /** The text of its default, or of the expression that generates it. */
        @Nullable
        String expression() {
            return relation.kind() != ClassRow.Kind.TABLE
                    ? null
                    : definition.generatedSql() != null ? definition.generatedSql() : definition.defaultSql();
        }

        long defaultOid(Reader reader) {
            return reader.oid(
                    PartOids.Kind.DEFAULT,
                    Objects.requireNonNull(relation.object()),
                    Integer.toString(definition.id()));
        }

        boolean isOfIndex() {
            return relation.index() != null;
        }
    }

    private record Measured(Attribute column, TableData data) {
        ColumnStatistics statistics() {
            return data.statistics(column.definition().id());
        }
    }

    private ColumnTables() {}

    static List<Filling<?>> all() {
        return List.of(attributes(), defaults(), statistics());
    }

    static Stream<Attribute> of(Reader reader, ClassRow relation) {
        List<ColumnDefinition> visible = relation.columns();
        List<ColumnDefinition> all = relation.own()
                .flatMap(own -> reader.whole().find(own.id()))
                .map(whole -> whole instanceof TableDefinition table
                        ? table.columns()
                        : whole instanceof ViewDefinition view ? view.columns() : visible)
                .orElse(visible);
        List<Integer> ids = Lists.transform(all, ColumnDefinition::id);
        return IntStream.range(0, visible.size())
                .mapToObj(place -> new Attribute(
                        relation,
                        visible.get(place),
                        1
                                + (all.size() == visible.size()
                                        ? place
                                        : ids.indexOf(visible.get(place).id()))));
    }

    private static Stream<Attribute> of(Reader reader, Focus focus) {
        return ClassRow.all(reader, focus).flatMap(relation -> of(reader, relation));
    }

    private static Filling<Attribute> attributes() {
        return new Filling<Attribute>("pg_attribute", ColumnTables::of)
                .keys("attrelid")
                .with("attrelid", column -> column.relation().oid())
                .with("attname", column -> column.definition().name())
                .with("atttypid", column -> Oids.ofType(column.definition()))
                .always("attstattarget attcacheoff", -1)
                .with("attlen", column -> Storage.of(column.definition().type()).length())
                .with("attnum", Attribute::number)
                .with("attndims", column -> column.definition().type() instanceof ArrayType ? 1 : 0)
                .with(
                        "atttypmod",
                        column -> column.definition().domainId() == null
                                ? BuiltInType.modifier(column.definition().type())
                                : BuiltInType.NO_MODIFIER)
                .with(
                        "attbyval",
                        column -> Storage.of(column.definition().type()).isByValue())
                .with(
                        "attalign",
                        column -> Storage.of(column.definition().type()).alignment())
                .with(
                        "attstorage",
                        column -> Storage.of(column.definition().type()).strategy())
                .with(
                        "attnotnull",
                        column -> !column.isOfIndex() && !column.definition().nullable())
                .with("atthasdef", column -> column.expression() != null)
                .with("attidentity", ColumnTables::identity)
                .with(
                        "attgenerated",
                        column -> column.isOfIndex() || column.definition().generatedSql() == null ? "" : "s")
                .always("attislocal", true)
                .with(
                        "attcollation",
                        column -> Storage.of(column.definition().type()).collation())
                .lookUp(
                        "attacl",
                        (reader, column) -> column.relation()
                                .own()
                                .map(own -> Acls.ofColumn(
                                        reader,
                                        reader.protection(own),
                                        column.definition().id()))
                                .orElse(null));
    }

    private static String identity(Attribute column) {
        ColumnDefinition.Identity identity = column.definition().identity();
        return identity == null || column.isOfIndex() ? "" : identity.always() ? "a" : "d";
    }

    private static Filling<Attribute> defaults() {
        return new Filling<Attribute>(
                        "pg_attrdef",
                        (reader, focus) -> of(reader, focus).filter(column -> column.expression() != null))
                .keys("oid", "adrelid")
                .lookUp("oid", (reader, column) -> column.defaultOid(reader))
                .with("adrelid", column -> column.relation().oid())
                .with("adnum", Attribute::number)
                .with(
                        "adbin",
                        column -> Definitions.value(
                                Objects.requireNonNull(column.expression()),
                                column.relation().columns()));
    }

    private static Filling<Measured> statistics() {
        return new Filling<Measured>(
                        "pg_stats",
                        (reader, focus) -> ClassRow.all(reader, focus, ClassRow.Kind.TABLE)
                                .flatMap(table ->
                                        reader.data(table.object()).filter(data -> data.rowCount() > 0).stream()
                                                .flatMap(data ->
                                                        of(reader, table).map(column -> new Measured(column, data)))))
                .keys("tablename")
                .with("schemaname", each -> each.column().relation().schema())
                .with("tablename", each -> each.column().relation().name())
                .with("attname", each -> each.column().definition().name())
                .always("inherited", false)
                .with("null_frac", each -> (double) (float) each.statistics().nullFraction())
                .with("n_distinct", each ->
                        (double) (float) Math.rint(each.statistics().distinctCount()));
    }
}
