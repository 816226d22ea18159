package dev.asterism.storage.codec;

import com.google.protobuf.ByteString;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Changes of the catalog as messages. Enums are matched to their stored numbers by name. */
public final class CatalogCodec {
    private CatalogCodec() {}

    /** The edit that makes one catalog from another. */
    public static Stored.CatalogEdit difference(Catalog from, Catalog to) {
        Stored.CatalogEdit.Builder edit = Stored.CatalogEdit.newBuilder();
        from.schemas().stream().filter(name -> to.findSchema(name).isEmpty()).forEach(edit::addDroppedSchemas);
        for (long id : to.tablesChangedSince(from)) {
            to.findTable(id).ifPresentOrElse(table -> edit.addTables(encode(table)), () -> edit.addDroppedTables(id));
        }
        for (long id : to.objectsChangedSince(from)) {
            to.findObject(id)
                    .ifPresentOrElse(
                            object -> edit.addObjects(ObjectCodec.encode(object)), () -> edit.addDroppedObjects(id));
        }
        from.views().stream()
                .filter(view -> to.findView(view.schema(), view.name()).isEmpty())
                .forEach(view -> edit.addDroppedViews(name(view.schema(), view.name())));
        to.schemas().stream()
                .filter(name -> !from.findSchema(name).equals(Optional.of(name)))
                .forEach(edit::addSchemas);

        to.views().stream()
                .filter(view -> !from.findView(view.schema(), view.name()).equals(Optional.of(view)))
                .forEach(view -> edit.addViews(encode(view)));
        from.attachments().stream()
                .filter(attachment -> to.findAttachment(attachment.name()).isEmpty())
                .forEach(attachment -> edit.addDroppedAttachments(attachment.name()));
        to.attachments().stream()
                .filter(attachment -> !from.findAttachment(attachment.name()).equals(Optional.of(attachment)))
                .forEach(attachment -> edit.addAttachments(AttachmentCodec.encode(attachment)));
        PermissionsCodec.addDifference(from.permissions(), to.permissions(), edit);
        return edit.build();
    }

    public static Catalog apply(Catalog catalog, Stored.CatalogEdit edit) {
        List<String> schemas = new ArrayList<>(catalog.schemas());
        schemas.removeAll(edit.getDroppedSchemasList());
        schemas.addAll(edit.getSchemasList());
        List<TableDefinition> tables =
                edit.getTablesList().stream().map(CatalogCodec::decode).toList();
        List<ViewDefinition> views = new ArrayList<>(catalog.views());
        views.removeIf(view -> edit.getDroppedViewsList().contains(name(view.schema(), view.name())));
        edit.getViewsList().forEach(view -> views.add(decode(view)));
        List<AttachmentDefinition> attachments = new ArrayList<>(catalog.attachments());
        attachments.removeIf(attachment -> edit.getDroppedAttachmentsList().contains(attachment.name()));
        edit.getAttachmentsList().forEach(attachment -> attachments.add(AttachmentCodec.decode(attachment)));
        List<Long> dropped = new ArrayList<>(edit.getDroppedTablesList());
        dropped.addAll(edit.getDroppedObjectsList());
        List<NamedObject> objects =
                edit.getObjectsList().stream().map(ObjectCodec::decode).toList();
        return catalog.edited(schemas, dropped, tables, objects, views, attachments)
                .withPermissions(PermissionsCodec.apply(catalog.permissions(), edit));
    }

    private static Stored.Name name(String schema, String name) {
        return Stored.Name.newBuilder().setSchema(schema).setName(name).build();
    }

    private static Stored.Table encode(TableDefinition table) {
        Stored.Table.Builder stored = Stored.Table.newBuilder()
                .setId(table.id())
                .setName(name(table.schema(), table.name()))
                .setNextColumnId(table.nextColumnId())
                .addAllSortColumnIds(table.sortColumnIds());
        table.columns().forEach(column -> stored.addColumns(encode(column)));
        table.keys().forEach(key -> stored.addKeys(encode(key)));
        for (ForeignKeyDefinition key : table.foreignKeys()) {
            stored.addForeignKeysBuilder()
                    .setName(key.name())
                    .addAllColumnIds(key.columnIds())
                    .setParentTableId(key.parentTableId())
                    .addAllParentColumnIds(key.parentColumnIds())
                    .setOnDelete(encode(key.onDelete()))
                    .setOnUpdate(encode(key.onUpdate()))
                    .setEnforced(key.enforced());
        }
        for (CheckDefinition check : table.checks()) {
            stored.addChecksBuilder().setName(check.name()).setSql(check.sql()).addAllUses(check.uses());
        }
        Optional.ofNullable(table.comment()).ifPresent(stored::setComment);
        return stored.build();
    }

    private static TableDefinition decode(Stored.Table table) {
        return new TableDefinition(
                table.getId(),
                table.getName().getSchema(),
                table.getName().getName(),
                table.getColumnsList().stream().map(CatalogCodec::decode).toList(),
                table.getKeysList().stream().map(CatalogCodec::decode).toList(),
                table.getForeignKeysList().stream().map(CatalogCodec::decode).toList(),
                table.getChecksList().stream()
                        .map(check ->
                                new CheckDefinition(check.getName(), check.getSql(), List.copyOf(check.getUsesList())))
                        .toList(),
                table.hasComment() ? table.getComment() : null,
                table.getNextColumnId(),
                table.getSortColumnIdsList());
    }

    static Stored.Key encode(KeyDefinition key) {
        Stored.Key.Builder stored = Stored.Key.newBuilder()
                .setName(key.name())
                .setKind(encode(key.kind()))
                .addAllColumnIds(key.columnIds())
                .setEnforced(key.enforced());
        KeyDefinition.Partial partial = key.partial();
        if (partial != null) {
            stored.setWhereSql(partial.sql()).setUniqueWhere(partial.unique()).addAllUses(partial.uses());
        }
        return stored.build();
    }

    static KeyDefinition decode(Stored.Key key) {
        return new KeyDefinition(
                key.getName(),
                decode(key.getKind()),
                List.copyOf(key.getColumnIdsList()),
                key.getEnforced(),
                key.hasWhereSql()
                        ? new KeyDefinition.Partial(
                                key.getWhereSql(), List.copyOf(key.getUsesList()), key.getUniqueWhere())
                        : null);
    }

    private static ForeignKeyDefinition decode(Stored.ForeignKey key) {
        return new ForeignKeyDefinition(
                key.getName(),
                List.copyOf(key.getColumnIdsList()),
                key.getParentTableId(),
                List.copyOf(key.getParentColumnIdsList()),
                decode(key.getOnDelete()),
                decode(key.getOnUpdate()),
                key.getEnforced());
    }

    private static Stored.Column encode(ColumnDefinition column) {
        Stored.Column.Builder stored = Stored.Column.newBuilder()
                .setId(column.id())
                .setName(column.name())
                .setType(TypeCodec.encode(column.type()))
                .setNullable(column.nullable())
                .addAllUses(column.uses());
        Optional.ofNullable(column.domainId()).ifPresent(stored::setDomainId);
        Optional.ofNullable(column.generatedSql()).ifPresent(stored::setGeneratedSql);
        Optional.ofNullable(column.defaultSql()).ifPresent(stored::setDefaultSql);
        Optional.ofNullable(column.comment()).ifPresent(stored::setComment);
        ColumnDefinition.Identity identity = column.identity();
        if (identity != null) {
            stored.getIdentityBuilder().setAlways(identity.always()).setSequenceId(identity.sequenceId());
        }
        if (column.fillValue() != null) {
            stored.setFillValue(
                    ByteString.copyFrom(VectorCodec.encode(Values.single(column.type(), column.fillValue()))));
        }
        return stored.build();
    }

    private static ColumnDefinition decode(Stored.Column column) {
        DataType type = TypeCodec.decode(column.getType());
        Stored.Identity identity = column.getIdentity();
        return new ColumnDefinition(
                column.getId(),
                column.getName(),
                type,
                column.getNullable(),
                column.hasDefaultSql() ? column.getDefaultSql() : null,
                column.hasComment() ? column.getComment() : null,
                column.hasIdentity()
                        ? new ColumnDefinition.Identity(identity.getAlways(), identity.getSequenceId())
                        : null,
                column.hasFillValue()
                        ? Values.read(
                                type, VectorCodec.decode(column.getFillValue().toByteArray()), 0)
                        : null,
                column.hasGeneratedSql() ? column.getGeneratedSql() : null,
                List.copyOf(column.getUsesList()),
                column.hasDomainId() ? Long.valueOf(column.getDomainId()) : null);
    }

    private static Stored.View encode(ViewDefinition view) {
        Stored.View.Builder stored = Stored.View.newBuilder()
                .setId(view.id())
                .setName(name(view.schema(), view.name()))
                .setSql(view.sql())
                .addAllUses(view.uses())
                .putAllColumnLimits(view.columnLimits());
        view.columns().forEach(column -> stored.addColumns(encode(column)));
        view.attachedColumns()
                .forEach((table, names) -> stored.putAttachedColumns(
                        table,
                        Stored.ColumnNames.newBuilder().addAllNames(names).build()));
        view.dependencies().forEach(used -> stored.addDependencies(name(used.schema(), used.name())));
        Optional.ofNullable(view.star()).map(StarCodec::encode).ifPresent(stored::setStar);
        Optional.ofNullable(view.comment()).ifPresent(stored::setComment);
        return stored.build();
    }

    private static ViewDefinition decode(Stored.View view) {
        return new ViewDefinition(
                view.getId(),
                view.getName().getSchema(),
                view.getName().getName(),
                view.getSql(),
                view.getColumnsList().stream().map(CatalogCodec::decode).toList(),
                view.getDependenciesList().stream()
                        .map(used -> new RelationName(used.getSchema(), used.getName()))
                        .toList(),
                view.hasComment() ? view.getComment() : null,
                Map.copyOf(view.getColumnLimitsMap()),
                view.getAttachedColumnsMap().entrySet().stream()
                        .collect(Collectors.toUnmodifiableMap(
                                Map.Entry::getKey,
                                table -> List.copyOf(table.getValue().getNamesList()))),
                view.hasStar() ? StarCodec.decode(view.getStar()) : null,
                List.copyOf(view.getUsesList()));
    }

    private static Stored.Key.Kind encode(KeyDefinition.Kind kind) {
        return switch (kind) {
            case PRIMARY_KEY -> Stored.Key.Kind.PRIMARY_KEY;
            case UNIQUE -> Stored.Key.Kind.UNIQUE;
            case UNIQUE_INDEX -> Stored.Key.Kind.UNIQUE_INDEX;
            case INDEX -> Stored.Key.Kind.INDEX;
        };
    }

    private static KeyDefinition.Kind decode(Stored.Key.Kind kind) {
        return switch (kind) {
            case PRIMARY_KEY -> KeyDefinition.Kind.PRIMARY_KEY;
            case UNIQUE -> KeyDefinition.Kind.UNIQUE;
            case UNIQUE_INDEX -> KeyDefinition.Kind.UNIQUE_INDEX;
            case INDEX -> KeyDefinition.Kind.INDEX;
            case UNRECOGNIZED -> throw AsterismException.unsupported("a newer kind of key");
        };
    }

    private static Stored.ForeignKey.Action encode(ForeignKeyDefinition.Action action) {
        return switch (action) {
            case RESTRICT -> Stored.ForeignKey.Action.RESTRICT;
            case CASCADE -> Stored.ForeignKey.Action.CASCADE;
            case SET_NULL -> Stored.ForeignKey.Action.SET_NULL;
            case SET_DEFAULT -> Stored.ForeignKey.Action.SET_DEFAULT;
        };
    }

    private static ForeignKeyDefinition.Action decode(Stored.ForeignKey.Action action) {
        return switch (action) {
            case RESTRICT -> ForeignKeyDefinition.Action.RESTRICT;
            case CASCADE -> ForeignKeyDefinition.Action.CASCADE;
            case SET_NULL -> ForeignKeyDefinition.Action.SET_NULL;
            case SET_DEFAULT -> ForeignKeyDefinition.Action.SET_DEFAULT;
            case UNRECOGNIZED -> throw AsterismException.unsupported("a newer action of a foreign key");
        };
    }
}
