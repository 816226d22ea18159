package dev.asterism.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.frameworks.Library.Author;
import dev.asterism.frameworks.Library.Cover;
import dev.asterism.frameworks.Library.Novel;
import dev.asterism.frameworks.Library.Sample;
import jakarta.persistence.LockModeType;
import jakarta.persistence.OptimisticLockException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.cfg.Configuration;
import org.hibernate.exception.ConstraintViolationException;
import org.junit.jupiter.api.Test;

class HibernateTest extends EmbeddedAndServed {
    /** No dialect is named. */
    private SessionFactory start(String schemaAction) {
        Configuration configuration = new Configuration()
                .setProperty(AvailableSettings.JAKARTA_JDBC_URL, url)
                .setProperty(AvailableSettings.HBM2DDL_AUTO, schemaAction)
                .setProperty(AvailableSettings.HBM2DDL_HALT_ON_ERROR, true);
        Library.ENTITIES.forEach(configuration::addAnnotatedClass);
        return configuration.buildSessionFactory();
    }

    @Test
    void createsUpdatesAndValidatesItsSchema() throws SQLException {
        String indexes = "SELECT index_name FROM information_schema.index_columns ORDER BY 1";
        try (SessionFactory factory = start("create")) {
            List<String> created = column(indexes);
            run("ALTER TABLE novel DROP COLUMN chapters");
            assertThatThrownBy(factory.getSchemaManager()::validateMappedObjects)
                    .hasMessageContaining("missing column [chapters]");
            start("update").close();
            assertThat(column(indexes)).isEqualTo(created);
            factory.getSchemaManager().validateMappedObjects();

            run("ALTER TABLE novel ALTER chapters TYPE VARCHAR");
            assertThatThrownBy(factory.getSchemaManager()::validateMappedObjects)
                    .hasMessageContaining("wrong column type");
            factory.getSchemaManager().dropMappedObjects(false);
            assertThat(column(indexes)).isEmpty();
        }
    }

    @Test
    void readsAndWrites() {
        try (SessionFactory factory = start("create")) {
            storesEveryType(factory);
            queriesAndChangesAssociations(factory);
            namesABrokenConstraint(factory);
        }
    }

    private static void storesEveryType(SessionFactory factory) {
        Sample sample = new Sample();
        factory.inTransaction(session -> session.persist(sample));
        factory.inTransaction(session -> {
            assertThat(session.find(Sample.class, sample.id))
                    .usingRecursiveComparison()
                    .isEqualTo(sample);
            assertThat(session.createSelectionQuery("""
                            select concat(text, '!'), length(text), year(published), format(published as 'yyyy-MM-dd'), published + 1 day
                            from Sample where byType = :cover and sold < current_instant and array_contains(numbers, 2L)""", Object[].class)
                            .setParameter("cover", Cover.SOFT)
                            .getSingleResult())
                    .containsExactly("long!", 4, 2024, "2024-02-29", LocalDate.of(2024, 3, 1));
        });
    }

    private static void queriesAndChangesAssociations(SessionFactory factory) {
        Author austen = author("Austen");
        austen.aliases.add("A Lady");
        for (String title : List.of("Emma", "Persuasion", "Sanditon")) {
            Novel novel = new Novel();
            novel.title = title;
            novel.author = austen;
            austen.books.add(novel);
        }
        factory.inTransaction(session -> session.persist(austen));
        assertThat(austen.id).isEqualTo(1);
        assertThat(austen.books).extracting(book -> book.id).containsExactly(1, 2, 3);

        factory.inTransaction(session -> {
            Author found = session.find(Author.class, austen.id, LockModeType.PESSIMISTIC_WRITE);
            assertThat(found.aliases).containsExactly("A Lady");
            found.name = "Jane Austen";
            assertThat(session.createSelectionQuery(
                                    "select title from Book where author.name ilike 'jane%' order by title",
                                    String.class)
                            .setFirstResult(1)
                            .setMaxResults(1)
                            .getResultList())
                    .containsExactly("Persuasion");
            // Each of these changes two tables in one statement.
            assertThat(session.createMutationQuery(
                                    "update Novel set title = upper(title), chapters = 55 where title = 'Emma'")
                            .executeUpdate())
                    .isOne();
            assertThat(session.createMutationQuery("delete Book where title <> 'EMMA'")
                            .executeUpdate())
                    .isEqualTo(2);
        });
        factory.inTransaction(session -> assertThat(session.find(Author.class, austen.id).books)
                .singleElement()
                .isInstanceOfSatisfying(
                        Novel.class, novel -> assertThat(novel.chapters).isEqualTo(55)));
        assertThatThrownBy(() -> factory.inTransaction(session -> session.merge(austen)))
                .isInstanceOf(OptimisticLockException.class);
    }

    private static void namesABrokenConstraint(SessionFactory factory) {
        assertThatThrownBy(() -> factory.inTransaction(session -> session.persist(author("Jane Austen"))))
                .isInstanceOfSatisfying(
                        ConstraintViolationException.class,
                        failure -> assertThat(failure.getConstraintName()).isEqualTo("one_name"));
    }

    private static Author author(String name) {
        Author author = new Author();
        author.name = name;
        return author;
    }
}
