package dev.asterism.engine.pgcatalog;

import com.google.common.collect.Lists;
import dev.asterism.engine.oid.Oids;
import dev.asterism.engine.oid.PartOids;
import dev.asterism.engine.system.Focus;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.ObjectDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.TypeDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.privilege.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The lists that are about objects of any kind: what each depends on, and their comments. */
final class DependencyTables {
    /** The letters of {@code deptype}. A dump creates things in the order that these rows give. */
    private static final String NEEDS = "n";

    private static final String DROPPED_WITH = "a";
    private static final String PART_OF = "i";
    private static final String PROVIDED_BY = "e";

    /** An object as these lists name it: the relation that lists it, its oid there, and a column's number or 0. */
    record Address(String listing, long oid, long column) {
        Address(String listing, long oid) {
            this(listing, oid, 0);
        }

        long classOid() {
            return Shape.of(listing).oid();
        }
    }

    record Comment(Address subject, String text) {}

    private record Dependency(Address subject, Address on, String kind) {}

    private final Reader reader;
    private final List<Dependency> found = new ArrayList<>();

    private DependencyTables(Reader reader) {
        this.reader = reader;
    }

    static List<Filling<?>> all() {
        return List.of(
                new Filling<Dependency>("pg_depend", DependencyTables::dependencies)
                        .keys("objid")
                        .with("classid", each -> each.subject().classOid())
                        .with("objid", each -> each.subject().oid())
                        .with("objsubid", each -> each.subject().column())
                        .with("refclassid", each -> each.on().classOid())
                        .with("refobjid", each -> each.on().oid())
                        .with("refobjsubid", each -> each.on().column())
                        .with("deptype", Dependency::kind),
                new Filling<Comment>("pg_description", DependencyTables::comments)
                        .keys("objoid")
                        .with("objoid", each -> each.subject().oid())
                        .with("classoid", each -> each.subject().classOid())
                        .with("objsubid", each -> each.subject().column())
                        .with("description", Comment::text));
    }

    /** A dump would take away the comment that PostgreSQL has on {@code public}, unless it finds it here too. */
    static Stream<Comment> comments(Reader reader, Focus focus) {
        List<Comment> comments = new ArrayList<>();
        if (reader.findSchema(Reader.PUBLIC).isPresent()) {
            comments.add(new Comment(new Address("pg_namespace", Reader.PUBLIC), "standard public schema"));
        }
        reader.objects(focus).forEach(object -> {
            Address address = address(reader, object);
            String text = object instanceof TableDefinition table
                    ? table.comment()
                    : object instanceof ViewDefinition view ? view.comment() : ((NamedObject) object).comment();
            Optional.ofNullable(text).ifPresent(present -> comments.add(new Comment(address, present)));
            columns(reader, object)
                    .forEach(column -> Optional.ofNullable(column.definition().comment())
                            .ifPresent(present -> comments.add(new Comment(
                                    new Address(address.listing(), address.oid(), column.number()), present))));
        });
        return comments.stream();
    }

    private static Stream<Dependency> dependencies(Reader reader, Focus focus) {
        DependencyTables rows = new DependencyTables(reader);
        rows.addAttachments();
        reader.objects(focus).forEach(rows::add);
        return rows.found.stream().distinct();
    }

    /** Attached databases count as provided by a built-in extension, and so are left out of dumps. */
    private void addAttachments() {
        DatabaseTables.attachments(reader).forEach(name -> {
            provided(new Address("pg_foreign_data_wrapper", DatabaseTables.WRAPPER));
            provided(new Address("pg_foreign_server", reader.schemaOid(name)));
            provided(new Address("pg_namespace", reader.schemaOid(name)));
        });
    }

    private void provided(Address subject) {
        add(subject, new Address("pg_extension", DatabaseTables.EXTENSION), PROVIDED_BY);
    }

    private void add(Identified object) {
        Address own = address(reader, object);
        add(own, new Address("pg_namespace", reader.schemaOid(object.schema())), NEEDS);
        if (reader.isAttached(object)) {
            provided(own);
        } else if (object instanceof TableDefinition table) {
            addTable(own, table);
        } else if (object instanceof ViewDefinition view) {
            Address rule = new Address("pg_rewrite", Oids.secondOf(view.id()));
            add(rule, own, PART_OF);
            needs(rule, view.uses());
            needs(
                    rule,
                    view.dependencies().stream()
                            .flatMap(name -> reader.whole().findRelation(name).stream())
                            .map(Identified::id)
                            .toList());
        } else {
            addObject(own, (NamedObject) object);
        }
        reader.indexed(object).filter(table -> !reader.isAttached(table)).ifPresent(this::addIndexes);
        ConstraintRow.of(reader, object).forEach(constraint -> addConstraint(own, constraint));
    }

    private void addTable(Address own, TableDefinition table) {
        columns(reader, table).forEach(column -> {
            Address address = new Address(own.listing(), own.oid(), column.number());
            needs(address, column.definition().typeIds());
            if (column.expression() != null) {
                Address value = new Address("pg_attrdef", column.defaultOid(reader));
                add(value, address, column.definition().generatedSql() == null ? DROPPED_WITH : PART_OF);
                needs(value, column.definition().uses());
            }
        });
        for (Policy policy : RoleTables.policiesOf(reader, table)) {
            Address address = new Address("pg_policy", reader.oid(PartOids.Kind.POLICY, table, policy.name()));
            add(address, own, DROPPED_WITH);
            policy.conditions().forEach(condition -> {
                needs(address, condition.uses());
                needs(address, Lists.transform(condition.sources(), Policy.Source::id));
            });
        }
    }

    private void addIndexes(TableDefinition table) {
        for (KeyDefinition key : table.keys()) {
            Address index = new Address("pg_class", reader.oid(PartOids.Kind.INDEX, table, key.name()));
            if (key.isConstraint()) {
                add(
                        index,
                        new Address("pg_constraint", reader.oid(PartOids.Kind.CONSTRAINT, table, key.name())),
                        PART_OF);
            } else {
                addColumns(index, table.id(), key.columnIds(), DROPPED_WITH);
                needs(index, key.partial() == null ? List.of() : key.partial().uses());
            }
        }
    }

    private void addObject(Address own, NamedObject object) {
        needs(own, object.uses());
        NamedObject.Whole whole = object.partOf();
        if (whole != null && whole.columnId() != null && isVisible(whole.id())) {
            addColumns(
                    own,
                    whole.id(),
                    List.of(whole.columnId()),
                    reader.whole().identityColumnOf(object).isPresent() ? PART_OF : DROPPED_WITH);
        }
        if (object.definition() instanceof TypeDefinition) {
            TypeRow.of(object)
                    .filter(TypeRow::isArray)
                    .forEach(array -> add(new Address("pg_type", array.oid()), own, PART_OF));
        }
    }

    private void addConstraint(Address whole, ConstraintRow constraint) {
        Address own = new Address("pg_constraint", constraint.oid());
        ForeignKeyDefinition foreignKey = constraint.foreignKey();
        if (constraint.check() != null) {
            add(own, whole, DROPPED_WITH);
            needs(own, constraint.check().uses());
        } else if (foreignKey != null) {
            addColumns(own, constraint.whole().id(), foreignKey.columnIds(), DROPPED_WITH);
            addColumns(own, foreignKey.parentTableId(), foreignKey.parentColumnIds(), NEEDS);
            add(own, new Address("pg_class", constraint.indexOid(reader)), NEEDS);
        } else {
            addColumns(
                    own,
                    constraint.whole().id(),
                    Objects.requireNonNull(constraint.key()).columnIds(),
                    DROPPED_WITH);
        }
    }

    private void addColumns(Address subject, long tableId, List<Integer> columnIds, String kind) {
        reader.numbers(tableId, columnIds)
                .forEach(number -> add(subject, new Address("pg_class", Oids.of(tableId), number), kind));
    }

    private void needs(Address subject, List<Long> ids) {
        ids.stream()
                .filter(this::isVisible)
                .flatMap(id -> reader.whole().find(id).stream())
                .forEach(used -> add(subject, address(reader, used), NEEDS));
    }

    private boolean isVisible(long id) {
        return reader.whole()
                .find(id)
                .filter(reader.viewpoint().visibility()::shows)
                .isPresent();
    }

    private void add(Address subject, Address on, String kind) {
        found.add(new Dependency(subject, on, kind));
    }

    private static Stream<ColumnTables.Attribute> columns(Reader reader, Identified object) {
        return ClassRow.of(reader, object).limit(1).flatMap(relation -> ColumnTables.of(reader, relation));
    }

    private static Address address(Reader reader, Identified object) {
        ObjectDefinition definition = object instanceof NamedObject named ? named.definition() : null;
        return new Address(
                definition instanceof FunctionDefinition
                        ? "pg_proc"
                        : definition instanceof TypeDefinition ? "pg_type" : "pg_class",
                reader.oid(object));
    }
}
