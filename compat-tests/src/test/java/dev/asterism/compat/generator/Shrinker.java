package dev.asterism.compat.generator;

import dev.asterism.compat.generator.Choices.Trace;
import dev.asterism.compat.generator.Jury.Verdict;
import dev.asterism.compat.oracle.Oracle;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** Makes a failure small: first the query, by simplifying the choices behind it, and then the data. */
final class Shrinker {
    private final Jury.Product product;
    private final List<Oracle> oracles;
    private Dataset dataset;
    private Case query;
    private Verdict verdict;

    Shrinker(Jury.Product product, List<Oracle> oracles, Dataset dataset, Case query, Verdict verdict) {
        this.product = product;
        this.oracles = oracles;
        this.dataset = dataset;
        this.query = query;
        this.verdict = verdict;
    }

    /** Statements that reproduce the failure, and what each engine gave. */
    String shrink(Trace trace, Oracle writtenFor) throws SQLException, IOException {
        shrinkQuery(trace, writtenFor);
        shrinkData();
        return "%s;\n   %s;\n   product: %s\n   oracles: %s"
                .formatted(String.join("; ", dataset.statements()), query.sql(), verdict.product(), verdict.dissent());
    }

    private void shrinkQuery(Trace start, Oracle writtenFor) throws SQLException, IOException {
        Set<String> tried = new HashSet<>();
        try (Jury jury = new Jury(dataset, product, oracles)) {
            Iterator<Trace> candidates = start.simpler().iterator();
            while (candidates.hasNext()) {
                Choices choices = new Choices(candidates.next());
                Case simpler = Case.write(choices, dataset, writtenFor);
                if (simpler.sql().length() < query.sql().length()
                        && tried.add(simpler.sql())
                        && stillFails(jury, simpler)) {
                    query = simpler;
                    candidates = choices.trace().simpler().iterator();
                }
            }
        }
    }

    /** One pass: what could not be removed from the larger data is not tried again. */
    private void shrinkData() throws SQLException, IOException {
        List<Dataset> candidates = dataset.simpler().toList();
        int next = 0;
        while (next < candidates.size()) {
            try (Jury jury = new Jury(candidates.get(next), product, oracles)) {
                if (stillFails(jury, query)) {
                    dataset = candidates.get(next);
                    candidates = dataset.simpler().toList();
                } else {
                    next++;
                }
            }
        }
    }

    /** The oracles that dissented at first must all go on dissenting, or the case may drift into a fault of theirs. */
    private boolean stillFails(Jury jury, Case candidate) throws SQLException {
        Verdict next = jury.judge(candidate);
        boolean same = next.isFailure()
                && next.kind().equals(verdict.kind())
                && next.dissent().keySet().containsAll(verdict.dissent().keySet());
        if (same) {
            verdict = next;
        }
        return same;
    }
}
