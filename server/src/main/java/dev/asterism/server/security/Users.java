package dev.asterism.server.security;

import dev.asterism.engine.access.Account;
import dev.asterism.engine.access.LoginStore;
import dev.asterism.engine.access.PasswordHash;
import dev.asterism.engine.access.ScramVerifier;
import dev.asterism.engine.access.UserRole;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Checks passwords against the accounts of a server. The slow hash is paid once for each password: its outcome is remembered
 * under a quick digest, keyed with a secret of this process. Threads may share it.
 */
public final class Users {
    private static final Logger LOG = LoggerFactory.getLogger(Users.class);
    private static final int REMEMBERED_WRONG = 1000;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    private final LoginStore store;
    private final @Nullable Account owner;
    private final @Nullable String ownerKey;
    private final String secret = UUID.randomUUID().toString();
    private final Guesses guesses;
    private final Map<Account, String> rightDigests = new HashMap<>();
    private final Set<String> wrongDigests = new LinkedHashSet<>();
    /** One slow hash at a time, so that logins cannot take every core from the queries. */
    private final Lock hashing = new ReentrantLock(true);

    private final LongAdder slowHashes = new LongAdder();
    private final LongAdder failures = new LongAdder();

    Users(Path file, LongSupplier nanoClock) throws IOException {
        this(LoginStore.open(file), null, null, nanoClock);
        if (store.accounts().isEmpty()) {
            throw new IOException(file + " has no users; add one with: asterism user add");
        }
    }

    private Users(LoginStore store, @Nullable Account owner, @Nullable String ownerKey, LongSupplier nanoClock) {
        this.store = store;
        this.owner = owner;
        this.ownerKey = ownerKey;
        this.guesses = new Guesses(nanoClock);
    }

    static Users withOwner(LoginStore store, Account owner, String key) {
        return new Users(store, owner, key, System::nanoTime);
    }

    public static Users open(Path file) throws IOException {
        return new Users(file, System::nanoTime);
    }

    /** Reads the file again, and returns the names of the users who were changed or removed. */
    public Set<String> reload() throws IOException {
        Set<String> changed = store.reload();
        synchronized (this) {
            rightDigests.keySet().removeIf(account -> !isCurrent(account));
        }
        return changed;
    }

    public LoginStore store() {
        return store;
    }

    public @Nullable Account find(String name) {
        return owner != null && owner.name().equals(name)
                ? owner
                : store.accounts().get(name);
    }

    /** Whether the account is still as the file has it. */
    public boolean isCurrent(Account account) {
        return account.equals(find(account.name()));
    }

    public Account check(String address, String user, String password) throws LoginFailure {
        // All that cannot be a name counts as one, and is not kept.
        String name = Account.isName(user) ? user : "";
        Account account = find(name);
        String digest = digestOf(name, account, password);
        try {
            boolean right =
                    isKnownToBeRight(address, name, account, digest) || isRight(address, account, password, digest);
            if (account == null || !right) {
                throw new LoginFailure(LoginFailure.Reason.WRONG);
            }
            synchronized (this) {
                guesses.withdraw(address, name, digest);
            }
        } catch (LoginFailure failure) {
            failures.increment();
            throw failure;
        }
        // A change of the user during the slow hash has ended its sessions already, and would miss this login's.
        return isCurrent(account) ? account : check(address, user, password);
    }

    /**
     * What a client must prove that it knows. An unknown user gets a hash that looks like a real one, is the same each time,
     * and fits no password.
     */
    public PasswordHash challengeFor(String user) {
        Account account = find(user);
        PasswordHash like =
                Objects.requireNonNullElseGet(account, this::anyAccount).password();
        if (account != null || !(like instanceof ScramVerifier real)) {
            return like;
        }
        // Made of a real key, it lasts across restarts as a real salt does.
        byte[] made = HexFormat.of().parseHex(digest(real.serverKey(), user));
        Base64.Encoder encoder = Base64.getEncoder();
        String key = encoder.encodeToString(HexFormat.of().parseHex(digest(secret, user)));
        byte[] salt = Arrays.copyOf(made, Base64.getDecoder().decode(real.salt()).length);
        return new ScramVerifier(real.iterations(), encoder.encodeToString(salt), key, key);
    }

    private Account anyAccount() {
        return store.accounts().values().stream()
                .findFirst()
                .or(() -> Optional.ofNullable(owner))
                .orElseGet(() -> new Account("", UserRole.NONE, ScramVerifier.of(secret, 1)));
    }

    /** Applies the limits on guesses to a proof of {@link #challengeFor}. No two proofs are alike, so each wrong one counts. */
    public synchronized Account checkProof(String address, String user, PasswordHash proved, boolean right)
            throws LoginFailure {
        String name = Account.isName(user) ? user : "";
        Account account = find(name);
        String guess = UUID.randomUUID().toString();
        if (guesses.areSpentOn(address, name, guess) || guesses.areSpent(address)) {
            failures.increment();
            throw new LoginFailure(LoginFailure.Reason.TOO_MANY);
        } else if (right && account != null && account.password().equals(proved)) {
            return account;
        }
        failures.increment();
        guesses.add(address, name, guess);
        logFailure(address, account);
        throw new LoginFailure(LoginFailure.Reason.WRONG);
    }

    /** The owner's account, for its key. A key cannot be guessed, so no failure counts and no limit applies. */
    public Account checkKey(String key) throws LoginFailure {
        if (ownerKey == null || !digest(secret, key).equals(digest(secret, ownerKey))) {
            throw new LoginFailure(LoginFailure.Reason.MISSING);
        }
        return Objects.requireNonNull(owner);
    }

    /**
     * Whether the user has logged in with this password before. No limit applies, so the answer must show only to a
     * client that has proved itself in another way.
     */
    public synchronized boolean hasLoggedInWith(String user, String password) {
        Account account = find(user);
        return digestOf(user, account, password).equals(rightDigests.get(account));
    }

    private String digestOf(String name, @Nullable Account account, String password) {
        return digest(secret, name, account == null ? "" : account.password().text(), password);
    }

    public long slowHashes() {
        return slowHashes.sum();
    }

    public long failures() {
        return failures.sum();
    }

    /** Applies the limits on guesses, also to a right password, or a guesser could tell it from the others. */
    private synchronized boolean isKnownToBeRight(String address, String name, @Nullable Account account, String digest)
            throws LoginFailure {
        if (guesses.areSpentOn(address, name, digest)) {
            throw new LoginFailure(LoginFailure.Reason.TOO_MANY);
        }
        if (digest.equals(rightDigests.get(account))) {
            return true;
        }
        boolean spent = guesses.areSpent(address);
        if (!spent || account != null) {
            guesses.add(address, name, digest);
        }
        if (spent) {
            throw new LoginFailure(LoginFailure.Reason.TOO_MANY);
        }
        return false;
    }

    private boolean isRight(String address, @Nullable Account account, String password, String digest)
            throws LoginFailure {
        awaitTurn();
        try {
            synchronized (this) {
                if (wrongDigests.contains(digest) || digest.equals(rightDigests.get(account))) {
                    return !wrongDigests.contains(digest);
                }
            }
            slowHashes.increment();
            // An unknown user takes as long as a known one.
            boolean right = Optional.ofNullable(account)
                            .or(() -> store.accounts().values().stream().findFirst())
                            .or(() -> Optional.ofNullable(owner))
                            .filter(any -> any.password().matches(password))
                            .isPresent()
                    && account != null;
            remember(address, account, digest, right);
            return right;
        } finally {
            hashing.unlock();
        }
    }

    private void awaitTurn() throws LoginFailure {
        try {
            if (hashing.tryLock(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new LoginFailure(LoginFailure.Reason.TOO_MANY);
    }

    private synchronized void remember(String address, @Nullable Account account, String digest, boolean right) {
        if (right) {
            rightDigests.put(account, digest);
            return;
        }
        if (wrongDigests.size() == REMEMBERED_WRONG) {
            wrongDigests.remove(wrongDigests.iterator().next());
        }
        wrongDigests.add(digest);
        logFailure(address, account);
    }

    private static void logFailure(String address, @Nullable Account account) {
        // An unknown name may be a password that was typed into the wrong field.
        LOG.warn("Failed login from {} as {}", address, account == null ? "an unknown user" : account.name());
        AuditLog.refusedLogin(account == null ? null : account.name(), address, "28P01");
    }

    private static String digest(String... parts) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256")
                            .digest(String.join(":", parts).getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("this JVM lacks SHA-256", e);
        }
    }
}
