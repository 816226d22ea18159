package dev.asterism.planner;

import dev.asterism.planner.bind.Binding;
import dev.asterism.planner.bind.BoundQuery;
import dev.asterism.planner.bind.BoundText;
import dev.asterism.planner.bind.Mentions;
import dev.asterism.planner.bind.Namespace;
import dev.asterism.planner.bind.Parameters;
import dev.asterism.planner.optimize.Optimizer;
import dev.asterism.planner.rule.OptimizerOptions;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.syntax.Hints;
import dev.asterism.planner.syntax.LiftedLiterals;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Binds the stored queries of views, and the bodies of functions, apart from any statement that uses them. */
public final class StoredQueries {
    private final PlanningContext context;

    public StoredQueries(PlanningContext context) {
        this.context = context;
    }

    /** Whether something holds a query whose names were looked up when it was made. */
    public static boolean isOne(Identified holder) {
        return holder instanceof ViewDefinition
                || (holder instanceof NamedObject object
                        && object.definition() instanceof FunctionDefinition function
                        && function.form() != FunctionDefinition.Form.QUOTED);
    }

    public static String text(Identified holder) {
        return holder instanceof ViewDefinition view
                ? view.sql()
                : function(holder).body();
    }

    public static Map<Long, Integer> columnLimits(Identified holder) {
        return holder instanceof ViewDefinition view
                ? view.columnLimits()
                : function(holder).columnLimits();
    }

    public static Identified with(Identified holder, String sql, Map<Long, Integer> columnLimits) {
        return holder instanceof ViewDefinition view
                ? view.withText(sql, view.dependencies(), Map.copyOf(columnLimits))
                : ((NamedObject) holder).withDefinition(function(holder).withBody(sql, Map.copyOf(columnLimits)));
    }

    private static FunctionDefinition function(Identified holder) {
        return ((NamedObject) holder).as(FunctionDefinition.class);
    }

    public BoundText bind(Identified holder) {
        Binding binding = recording(Authority.UNRESTRICTED);
        BoundQuery query = bind(holder, binding);
        return new BoundText(text(holder), binding.namespace().mentions(), query);
    }

    /** Checks a function's body, and gives the function to store. */
    public NamedObject define(NamedObject function, ZoneId zone) {
        Binding binding = recording(context.authority().forDefinition());
        bind(function, binding);
        if (!isOne(function)) {
            return function;
        }
        Namespace namespace = binding.namespace();
        if (!namespace.attachedColumns().isEmpty()) {
            throw AsterismException.unsupported(
                    "a file or an attached table in a function's body, unless that is in quotes,");
        }
        Mentions mentions = namespace.mentions();
        List<Long> uses = Stream.of(
                        mentions.relationIds(),
                        mentions.objectIds(),
                        function(function).typeIds())
                .flatMap(Collection::stream)
                .distinct()
                .toList();
        namespace.path().refuseTemporary(uses, "a function");
        String body = binding.fixed(text(function), zone, namespace.path().catalog());
        return function.withDefinition(function(function).withBody(body, namespace.columnLimits()))
                .withUses(uses);
    }

    /** The first of some other definitions that is planned exactly as this one is; or else this one. Fails if this one is not valid. */
    public Identified plainest(Identified holder, List<Identified> others) {
        List<?> meaning = meaning(holder);
        for (Identified other : others) {
            try {
                if (other.equals(holder) || meaning(other).equals(meaning)) {
                    return other;
                }
            } catch (AsterismException failure) {
                requireAboutText(failure);
            }
        }
        return holder;
    }

    /** The first of some definitions that is valid, and reads and gives the columns that an earlier text did. */
    public Optional<Identified> firstLike(BoundText earlier, List<Identified> candidates) {
        for (Identified candidate : candidates) {
            try {
                if (bind(candidate).agreesWith(earlier)) {
                    return Optional.of(candidate);
                }
            } catch (AsterismException failure) {
                requireAboutText(failure);
            }
        }
        return Optional.empty();
    }

    /** A text that means the same if it is run now. A star in the stored one does not see the columns that were added since. */
    public String textForToday(Identified holder) {
        Catalog catalog = context.snapshot().catalog();
        boolean hidesColumns = columnLimits(holder).entrySet().stream()
                .anyMatch(limit -> catalog.find(limit.getKey())
                        .filter(used -> (used instanceof TableDefinition table
                                        ? table.nextColumnId()
                                        : ((ViewDefinition) used).columns().size())
                                > limit.getValue())
                        .isPresent());
        if (!hidesColumns) {
            return text(holder);
        }
        return text(plainest(
                holder,
                bind(holder).withNewNames(catalog).stream()
                        .map(sql -> with(holder, sql, Map.of()))
                        .toList()));
    }

    /** Passes on a failure that says nothing of the text, such as a cancel. */
    public static void requireAboutText(AsterismException failure) {
        if (!failure.state().code().matches("(42|0A|22).*")) {
            throw failure;
        }
    }

    private List<?> meaning(Identified holder) {
        Binding binding = recording(Authority.UNRESTRICTED);
        BoundQuery query = bind(holder, binding);
        int parameters = holder instanceof ViewDefinition
                ? 0
                : function(holder).parameters().size();
        OptimizerOptions options =
                new OptimizerOptions(Set.of(), true, false, Collections.nCopies(parameters, null), Hints.NONE, null);
        return List.of(
                Planner.withinStack(() -> Optimizer.optimize(binding.plan(query.rows()), options))
                        .plan(),
                query.columns().stream().map(BoundQuery.Column::name).toList());
    }

    private Binding recording(Authority authority) {
        Namespace namespace = Planner.namespace(context, authority);
        namespace.recordMentions();
        return new Binding(namespace, Parameters.none(), LiftedLiterals.none(), true);
    }

    private static BoundQuery bind(Identified holder, Binding binding) {
        return Planner.withinStack(() -> holder instanceof ViewDefinition view
                ? binding.view(view)
                : binding.functions().alone((NamedObject) holder));
    }
}
