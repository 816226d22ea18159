package dev.asterism.frameworks;

import jakarta.persistence.CascadeType;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.Lob;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Table;
import jakarta.persistence.UniqueConstraint;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

/** Entities with each way of making ids, each common type, collections and inheritance. */
final class Library {
    static final List<Class<?>> ENTITIES = List.of(Author.class, Book.class, Novel.class, Sample.class);

    private Library() {}

    enum Cover {
        HARD,
        SOFT
    }

    @Entity(name = "Author")
    @Table(
            uniqueConstraints = @UniqueConstraint(name = "one_name", columnNames = "name"),
            indexes = @Index(columnList = "version"))
    static class Author {
        @Id
        @GeneratedValue
        Long id;

        @Version
        int version;

        String name;

        @ElementCollection
        List<String> aliases = new ArrayList<>();

        @OneToMany(mappedBy = "author", cascade = CascadeType.ALL)
        List<Book> books = new ArrayList<>();
    }

    @Entity(name = "Book")
    @Inheritance(strategy = InheritanceType.JOINED)
    static class Book {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        Integer id;

        String title;

        @ManyToOne
        Author author;
    }

    @Entity(name = "Novel")
    static class Novel extends Book {
        int chapters;
    }

    @Entity(name = "Sample")
    static class Sample {
        @Id
        @GeneratedValue
        UUID id;

        boolean flag = true;
        byte tiny = -3;
        short small = 300;
        char letter = 'x';
        float ratio = 0.5f;
        double measure = 0.1;
        BigDecimal price = new BigDecimal("12.30");
        BigInteger huge = BigInteger.TEN.pow(30);
        Integer missing;
        byte[] bytes = {0, -1};
        LocalDate published = LocalDate.of(2024, 2, 29);
        LocalTime opens = LocalTime.of(9, 30);
        OffsetTime closes = OffsetTime.of(17, 0, 0, 0, ZoneOffset.UTC);
        LocalDateTime printed = LocalDateTime.of(2024, 3, 10, 2, 30, 0, 123_456_000);
        Instant sold = Instant.parse("2024-03-10T07:30:00.000001Z");
        OffsetDateTime shipped = OffsetDateTime.parse("2024-01-01T00:00:00Z");
        Duration reading = Duration.ofMinutes(90);
        String[] tags = {"a", "b,c"};
        List<Long> numbers = List.of(1L, 2L);
        Cover byNumber = Cover.SOFT;

        @Enumerated(EnumType.STRING)
        Cover byName = Cover.HARD;

        @Enumerated
        @JdbcTypeCode(SqlTypes.NAMED_ENUM)
        Cover byType = Cover.SOFT;

        @JdbcTypeCode(SqlTypes.JSON)
        String extra = "{\"a\": 1}";

        @Lob
        String text = "long";

        @Lob
        byte[] scan = {1, 2};
    }
}
