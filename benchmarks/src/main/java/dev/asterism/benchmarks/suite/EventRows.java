package dev.asterism.benchmarks.suite;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A month of page views, in the order of their times. Visitors, pages and searches are skewed: a few are very common, and
 * most are rare. What belongs to one of them, such as a page's title, follows from its number.
 */
final class EventRows {
    static final String COLUMNS = """
            event_id BIGINT, event_time TIMESTAMP, event_date DATE, site_id INTEGER, visitor_id BIGINT,
            session_id BIGINT, client_ip INTEGER, region_id INTEGER, country VARCHAR, locale VARCHAR, age SMALLINT,
            browser VARCHAR, browser_version SMALLINT, os VARCHAR, phone_model VARCHAR, screen_width SMALLINT,
            screen_height SMALLINT, is_mobile BOOLEAN, is_robot BOOLEAN, url VARCHAR, title VARCHAR, referrer VARCHAR,
            search_phrase VARCHAR, channel VARCHAR, campaign_id SMALLINT, status SMALLINT, load_ms INTEGER,
            connect_ms INTEGER, bytes_sent INTEGER, scroll_depth SMALLINT, is_refresh BOOLEAN, revenue DECIMAL(10, 2)""";

    private static final LocalDateTime START = LocalDateTime.of(2024, 3, 1, 0, 0);
    private static final long SECONDS = 30L * 24 * 60 * 60;
    private static final int OPEN_SESSIONS = 2_000;
    private static final int EVENTS_OF_A_SESSION = 4;
    private static final int WORDS = 20_000;
    private static final List<String> TOPICS = split(
            "news sport garden kitchen travel music camera books health cars games fashion jobs homes films weather");
    private static final List<String> SYLLABLES =
            split("ba ce di fo gu ha je ki lo mu na pe qui ro su ta ve wi xo yu zan mer tol ris ban dor lin ex ul or");
    private static final List<String> COUNTRIES =
            split("US DE FR GB JP BR IN CA AU ES IT NL SE PL MX KR TR AR ZA NO FI DK CH AT BE PT IE NZ CZ GR");
    private static final List<String> BROWSERS = split("Chrome Safari Firefox Edge Opera Samsung Brave Vivaldi");
    private static final List<String> CHANNELS = split("direct link social mail");
    private static final int[] WIDTHS = {1920, 1366, 1536, 1440, 1280, 2560, 1600, 3840};
    private static final int[] FAILURES = {304, 404, 301, 500, 403, 503};

    private record Session(long id, long visitor) {}

    private final long count;
    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Session> sessions = new ArrayList<>();
    private long row;

    EventRows(long count) {
        this.count = count;
        while (sessions.size() < Math.min(OPEN_SESSIONS, count / 100 + 1)) {
            sessions.add(newSession());
        }
    }

    private Session newSession() {
        return new Session(random.nextLong(), skewed(random, count / 2));
    }

    /** The fields of the next row, in the order of {@link #COLUMNS}. */
    List<@Nullable String> next() {
        int slot = random.nextInt(sessions.size());
        if (random.nextInt(EVENTS_OF_A_SESSION) == 0) {
            sessions.set(slot, newSession());
        }
        Session session = sessions.get(slot);
        LocalDateTime time = START.plusSeconds(row++ * SECONDS / count + random.nextInt(5));
        long page = skewed(random, count / 2);
        long site = siteOf(page);
        Long campaign = random.nextInt(50) == 0 ? Long.valueOf(1 + skewed(random, 40)) : null;
        String phrase = random.nextInt(7) == 0 ? words(-1 - skewed(random, count / 8), 1, " ") : null;

        List<@Nullable Object> fields = new ArrayList<>(List.of(
                random.nextLong(), DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time), time.toLocalDate(), site));
        fields.addAll(visitor(session));
        fields.add(url(page) + (campaign == null ? "" : "&utm_source=ads&utm_campaign=" + campaign));
        fields.add(title(page));
        fields.add(referrer(phrase));
        fields.add(phrase);
        fields.add(campaign != null ? "ads" : phrase != null ? "search" : pick(random, CHANNELS));
        fields.add(campaign);
        fields.add(random.nextInt(12) == 0 ? FAILURES[(int) skewed(random, FAILURES.length)] : 200);
        fields.add(Math.round(Math.exp(6.5 + random.nextGaussian())));
        fields.add(skewed(random, 500));
        fields.add(2_000 + skewed(random, 3_000_000));
        fields.add(random.nextInt(101));
        fields.add(random.nextInt(15) == 0);
        fields.add(random.nextInt(100) == 0 ? BigDecimal.valueOf(199 + skewed(random, 100_000), 2) : null);
        return fields.stream().map(field -> Objects.toString(field, null)).toList();
    }

    private static List<@Nullable Object> visitor(Session session) {
        SplittableRandom own = new SplittableRandom(session.visitor());
        long region = skewed(own, 3_000);
        String country = COUNTRIES.get((int) (region % COUNTRIES.size()));
        boolean mobile = own.nextInt(4) == 0;
        int width = mobile ? 360 + 6 * own.nextInt(12) : WIDTHS[(int) skewed(own, WIDTHS.length)];
        return Arrays.asList(
                own.nextLong(),
                session.id(),
                own.nextInt(),
                region,
                country,
                country.toLowerCase(Locale.ROOT) + "-" + country,
                own.nextBoolean() ? Integer.valueOf(16 + own.nextInt(60)) : null,
                pick(own, BROWSERS),
                124 - skewed(own, 40),
                pick(own, mobile ? List.of("Android", "iOS") : List.of("Windows", "macOS", "Linux")),
                mobile ? word(skewed(own, 150)) + " phone" : null,
                width,
                mobile ? width * 2 : width * 9 / 16,
                mobile,
                own.nextInt(40) == 0);
    }

    private @Nullable String referrer(@Nullable String phrase) {
        if (phrase != null) {
            return "https://www.%s.example/search?q=%s".formatted(word(skewed(random, 6)), phrase.replace(' ', '+'));
        }
        return random.nextInt(5) == 0 ? null : url(skewed(random, count / 3));
    }

    private static long siteOf(long page) {
        return 1 + skewed(new SplittableRandom(~page), 5_000);
    }

    private static String url(long page) {
        long site = siteOf(page);
        return (site % 5 == 0 ? "http://" : "https://") + (site % 3 == 0 ? "" : "www.") + word(site) + ".example/"
                + topicOf(page) + "/" + words(page, 2, "-") + "?id=" + page;
    }

    /** Four pages share a title. */
    private static String title(long page) {
        String topic = topicOf(page);
        return Character.toUpperCase(topic.charAt(0))
                + topic.substring(1)
                + (page / 4 % 3 == 0 ? " – " : ": ")
                + words(page / 4, 3, " ");
    }

    private static String topicOf(long page) {
        return TOPICS.get((int) (page / 4 % TOPICS.size()));
    }

    private static String words(long seed, int fewest, String separator) {
        SplittableRandom own = new SplittableRandom(seed);
        List<String> words = new ArrayList<>();
        for (int left = fewest + own.nextInt(4); left > 0; left--) {
            words.add(word(skewed(own, WORDS)));
        }
        return String.join(separator, words);
    }

    /** Each number has a word of its own, of two syllables or more. */
    private static String word(long number) {
        StringBuilder word = new StringBuilder();
        for (long rest = number + SYLLABLES.size(); rest > 0; rest /= SYLLABLES.size()) {
            word.append(SYLLABLES.get((int) (rest % SYLLABLES.size())));
        }
        return word.toString();
    }

    /** A number below the limit. The first hundredth of them is drawn about a third of the time. */
    private static long skewed(SplittableRandom source, long limit) {
        double share = source.nextDouble();
        return (long) (limit * share * share * share * share);
    }

    private static String pick(SplittableRandom source, List<String> choices) {
        return choices.get((int) skewed(source, choices.size()));
    }

    private static List<String> split(String words) {
        return List.of(words.split(" "));
    }
}
