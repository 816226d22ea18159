package dev.asterism.engine.attach;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.lookup.ExternalLookups;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.planner.schema.AttachedTable;
import dev.asterism.planner.schema.AttachedTables;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Securable;
import dev.asterism.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** One statement's way to the attached databases of a catalog. The threads of its run share it. */
public final class AttachedAccess implements AttachedTables {
    private final Attachments attachments;
    private final Catalog catalog;
    private final CancelFlag cancel;
    private final Predicate<Securable> mayRead;
    private final Map<AttachedRead.Name, Optional<Source.Table>> found = new ConcurrentHashMap<>();

    /** The predicate says whether the role may read a table itself, and not only through a view. */
    public AttachedAccess(Attachments attachments, Catalog catalog, CancelFlag cancel, Predicate<Securable> mayRead) {
        this.mayRead = mayRead;
        this.attachments = attachments;
        this.catalog = catalog;
        this.cancel = cancel;
    }

    @Override
    public Optional<AttachedTable> find(AttachedRead.Name name) {
        return table(name).map(Source.Table::described);
    }

    @Override
    public List<AttachedTable> found() {
        return found.values().stream()
                .flatMap(Optional::stream)
                .map(Source.Table::described)
                .toList();
    }

    /** Fails unless a database may be attached and answers. */
    public void verify(AttachmentDefinition attachment) {
        attachments.verify(attachment, cancel);
    }

    /** The rows of a table. Nothing is asked until they are read. */
    public BatchReader scan(AttachedRead read, EvaluationContext context, int batchRows) {
        Source.Table table = tableOf(read);
        return rows(table, read, select(table, read, context).all(), batchRows);
    }

    public ExternalLookups lookups(EvaluationContext context, int batchRows) {
        return (scan, keyChannels) -> {
            AttachedRead read = Objects.requireNonNull(scan.attached());
            Source.Table table = tableOf(read);
            Select select = select(table, read, context);
            return new KeyLookup(
                    scan.types(),
                    keyChannels,
                    table.pool().dialect(),
                    keys -> rows(table, read, select.matching(keyChannels, keys), batchRows));
        };
    }

    /** The names of the tables in an attached schema, as they are now. */
    public List<String> tableNames(AttachmentDefinition attachment) {
        return List.copyOf(attachments.source(attachment).tables(cancel).keySet());
    }

    /** A catalog for listings alone: it also has the attached tables, of those databases that have answered. */
    public Catalog listed(Catalog visible) {
        if (visible.attachments().isEmpty()) {
            return visible;
        }
        List<TableDefinition> tables = new ArrayList<>();
        for (AttachmentDefinition attachment : visible.attachments()) {
            cancel.check();
            Set<String> names = new HashSet<>();
            recentTables(attachment).forEach((name, columns) -> {
                if (names.add(Catalog.fold(name))) {
                    // No stored table has an id this high.
                    tables.add(new TableDefinition(
                            Long.MAX_VALUE - tables.size(),
                            attachment.name(),
                            name,
                            AttachedTable.definitions(columns),
                            List.of(),
                            List.of(),
                            List.of(),
                            null));
                }
            });
        }
        return visible.edited(visible.schemas(), List.of(), tables, visible.views(), visible.attachments());
    }

    private Map<String, List<AttachedRead.Column>> recentTables(AttachmentDefinition attachment) {
        try {
            return attachments.source(attachment).recentTables();
        } catch (AsterismException notAllowedOrNoDriver) {
            return Map.of();
        }
    }

    private Optional<Source.Table> table(AttachedRead.Name name) {
        return found.computeIfAbsent(
                name,
                first -> catalog.findAttachment(name.database())
                        .flatMap(attachment -> attachments.source(attachment).find(name, cancel)));
    }

    private Source.Table tableOf(AttachedRead read) {
        return table(read.table())
                .orElseThrow(() -> new AsterismException(
                        SqlState.UNDEFINED_TABLE, "table \"%s\" no longer exists".formatted(read.table())));
    }

    private static Select select(Source.Table table, AttachedRead read, EvaluationContext context) {
        return new Select(read, table, context);
    }

    private BatchReader rows(Source.Table table, AttachedRead read, Select.Query query, int batchRows) {
        boolean conceals = !mayRead.test(table.described().securable());
        return new Rows(new Exchange(table.pool(), cancel), table.pool().dialect(), read, query, batchRows, conceals);
    }
}
