package dev.asterism.server.security;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * The passwords that each address has lately tried without success, as digests. Only different ones count, so a pool
 * that keeps sending an old password shuts nobody out. The caller makes it safe for threads.
 */
final class Guesses {
    static final int FOR_A_USER = 5;
    static final int FROM_AN_ADDRESS = 50;
    static final Duration WINDOW = Duration.ofMinutes(1);
    private static final int MAX_ADDRESSES = 10_000;

    private record Window(long start, Map<String, Set<String>> byUser) {}

    /** Oldest first. */
    private final Map<String, Window> windows = new LinkedHashMap<>();

    private final LongSupplier nanoClock;

    Guesses(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    /** Whether the address has used up its guesses for the user, and this is yet another. */
    boolean areSpentOn(String address, String user, String digest) {
        Set<String> tried = byUser(address).getOrDefault(user, Set.of());
        return tried.size() >= FOR_A_USER && !tried.contains(digest);
    }

    boolean areSpent(String address) {
        return byUser(address).values().stream().mapToInt(Set::size).sum() >= FROM_AN_ADDRESS;
    }

    /** Counts a guess before it is checked, so that many at once gain nothing. */
    void add(String address, String user, String digest) {
        if (windows.size() >= MAX_ADDRESSES && !windows.containsKey(address)) {
            windows.remove(windows.keySet().iterator().next());
        }
        windows.computeIfAbsent(address, first -> new Window(nanoClock.getAsLong(), new HashMap<>()))
                .byUser()
                .computeIfAbsent(user, first -> new HashSet<>())
                .add(digest);
    }

    /** Takes back a guess that was right. The others stay, or each login of the true user would allow more. */
    void withdraw(String address, String user, String digest) {
        Set<String> tried = byUser(address).get(user);
        if (tried != null) {
            tried.remove(digest);
        }
    }

    private Map<String, Set<String>> byUser(String address) {
        Window window = windows.get(address);
        if (window != null && nanoClock.getAsLong() - window.start() > WINDOW.toNanos()) {
            windows.remove(address);
            return Map.of();
        }
        return window == null ? Map.of() : window.byUser();
    }
}
