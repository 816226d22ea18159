package dev.asterism.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.data.jdbc.repository.config.AbstractJdbcConfiguration;
import org.springframework.data.jdbc.repository.config.EnableJdbcRepositories;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.relational.core.sql.LockMode;
import org.springframework.data.relational.repository.Lock;
import org.springframework.data.repository.ListCrudRepository;
import org.springframework.data.repository.PagingAndSortingRepository;
import org.springframework.data.repository.query.Param;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;

class SpringDataTest extends EmbeddedAndServed {
    record Line(String product, int units) {}

    record Purchase(
            @Id Long id,
            @Version int version,
            String customer,
            BigDecimal total,
            LocalDate due,
            Instant placed,
            UUID token,
            List<String> tags,
            List<Line> lines) {}

    interface Purchases extends ListCrudRepository<Purchase, Long>, PagingAndSortingRepository<Purchase, Long> {
        @Lock(LockMode.PESSIMISTIC_WRITE)
        List<Purchase> findByCustomerStartingWithIgnoreCase(String start);

        @Query("SELECT sum(units) FROM line WHERE product IN (:products)")
        int unitsOf(@Param("products") List<String> products);
    }

    /** No dialect is named. */
    @EnableJdbcRepositories(considerNestedRepositories = true)
    static class Repositories extends AbstractJdbcConfiguration {}

    private AnnotationConfigApplicationContext start() {
        DriverManagerDataSource source = new DriverManagerDataSource(url);
        AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
        context.registerBean(NamedParameterJdbcTemplate.class, () -> new NamedParameterJdbcTemplate(source));
        context.registerBean(
                "transactionManager", JdbcTransactionManager.class, () -> new JdbcTransactionManager(source));
        context.register(Repositories.class);
        context.refresh();
        return context;
    }

    private static Purchase purchase(String customer, Line... lines) {
        return new Purchase(
                null,
                0,
                customer,
                new BigDecimal("9.50"),
                LocalDate.of(2024, 2, 29),
                Instant.parse("2024-03-10T07:30:00.000001Z"),
                UUID.randomUUID(),
                List.of("gift", "a,b"),
                List.of(lines));
    }

    @Test
    void savesFindsAndDeletesAggregates() throws SQLException {
        run("""
                CREATE TABLE purchase (id BIGSERIAL PRIMARY KEY, version INTEGER, customer TEXT UNIQUE, total DECIMAL(9, 2), due DATE,
                    placed TIMESTAMPTZ, token UUID, tags TEXT[]);
                CREATE TABLE line (purchase BIGINT REFERENCES purchase, purchase_key INTEGER, product TEXT, units INTEGER)""");
        try (AnnotationConfigApplicationContext context = start()) {
            Purchases purchases = context.getBean(Purchases.class);
            Purchase first = purchases.save(purchase("Ada", new Line("ink", 2), new Line("pen", 1)));
            List<Purchase> more = purchases.saveAll(List.of(purchase("Bob", new Line("ink", 5)), purchase("Cy")));
            assertThat(more).extracting(Purchase::id).containsExactly(2L, 3L);
            assertThat(purchases.findById(first.id())).contains(first);
            assertThat(purchases.existsById(9L)).isFalse();
            assertThat(purchases.findByCustomerStartingWithIgnoreCase("a")).containsExactly(first);
            assertThat(purchases.findAll(PageRequest.of(1, 2, Sort.by("customer"))))
                    .containsExactly(more.get(1));
            assertThat(purchases.unitsOf(List.of("ink", "nib"))).isEqualTo(7);

            assertThat(purchases.save(first).version()).isEqualTo(first.version() + 1);
            assertThatThrownBy(() -> purchases.save(first)).isInstanceOf(OptimisticLockingFailureException.class);
            assertThatThrownBy(() -> purchases.save(purchase("Ada"))).isInstanceOf(DuplicateKeyException.class);
            purchases.deleteById(first.id());
            assertThat(column("SELECT units FROM line")).containsExactly("5");
        }
    }
}
