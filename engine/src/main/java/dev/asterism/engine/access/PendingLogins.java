package dev.asterism.engine.access;

import dev.asterism.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The changes of logins that one transaction has made. They reach the {@link LoginStore} when it commits. */
public final class PendingLogins {
    private record Edit(LoginStore store, Consumer<Map<String, Account>> change, Runnable afterCommit) {}

    private final List<Edit> edits = new ArrayList<>();

    public void add(LoginStore store, Consumer<Map<String, Account>> change, Runnable afterCommit) {
        edits.add(new Edit(store, change, afterCommit));
    }

    /** The accounts as the transaction sees them. */
    public Map<String, Account> over(LoginStore store) {
        if (edits.isEmpty()) {
            return store.accounts();
        }
        Map<String, Account> accounts = new TreeMap<>(store.accounts());
        apply(accounts);
        return accounts;
    }

    /** How many there are, for {@link #rollBackTo}. */
    public int mark() {
        return edits.size();
    }

    public void rollBackTo(int mark) {
        edits.subList(mark, edits.size()).clear();
    }

    public void commitWith(Transaction transaction) {
        if (edits.isEmpty()) {
            transaction.commit();
            return;
        }
        edits.get(0).store().change(this::apply, transaction::commit);
        edits.forEach(edit -> edit.afterCommit().run());
    }

    private void apply(Map<String, Account> accounts) {
        edits.forEach(edit -> edit.change().accept(accounts));
    }
}
