package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.plan.SetCall;
import dev.asterism.planner.logical.ExpandNode;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.schema.FileRelations;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.TableFunctions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Binds the functions that stand in {@code FROM}. A scalar one is a table of one row. */
final class FunctionTables {
    private final Binding binding;
    private final PlanBuilder plans;
    private final ExpressionBinder binder;

    FunctionTables(Binding binding, Environment lateral) {
        this.binding = binding;
        this.plans = binding.plans();
        this.binder =
                new ExpressionBinder(binding, Scope.empty(binding, lateral), "the arguments of a function in FROM");
    }

    /** The functions that an item of {@code FROM} calls; null for any other item, and for one that reads files. */
    static @Nullable TableFunctions in(SqlNode item) {
        if (item instanceof FunctionCall call && !FileRelations.isFunction(call.name())) {
            return new TableFunctions(List.of(call), false, call.getParserPosition());
        }
        return item instanceof TableFunctions functions ? functions : null;
    }

    /** The alias also names the only column of a lone function, unless the function has a name for it. */
    FromItem bind(TableFunctions functions, @Nullable String alias) {
        List<FunctionCall> calls =
                functions.calls().stream().flatMap(FunctionTables::apart).toList();
        String name = alias == null ? calls.get(0).qualifiedName().name() : alias;
        if (calls.size() == 1 && binding.functions().givesRows(calls.get(0))) {
            return written(calls.get(0), name, functions.isNumbered());
        }
        List<String> names = new ArrayList<>();
        for (FunctionCall call : calls) {
            List<String> own =
                    FunctionCatalog.returnsSet(call.name()) ? FunctionCatalog.columnNames(call.name()) : List.of();
            names.addAll(own.isEmpty() ? List.of(calls.size() == 1 ? name : call.name()) : own);
        }
        if (functions.isNumbered()) {
            names.add("ordinality");
        }
        FromItem rows =
                calls.size() == 1 && !FunctionCatalog.returnsSet(calls.get(0).name())
                        ? oneRow(calls.get(0), functions.isNumbered())
                        : sets(calls, functions.isNumbered());
        List<Field> fields = IntStream.range(0, names.size())
                .mapToObj(i -> new Field(names.get(i), i, null, true))
                .toList();
        return rows.named(fields, new Range(null, name, fields, List.of(), fields.size() == 1));
    }

    /** {@code unnest} of several arrays stands for a call for each. */
    private static Stream<FunctionCall> apart(FunctionCall call) {
        return call.name().equals("unnest")
                        && call.isPlain()
                        && call.arguments().size() > 1
                ? call.arguments().stream().map(array -> FunctionCall.of(call.name(), call.getParserPosition(), array))
                : Stream.of(call);
    }

    /** The rows of a function in SQL. */
    private FromItem written(FunctionCall call, String name, boolean numbered) {
        if (numbered) {
            throw Problems.unsupported("WITH ORDINALITY for a function in SQL", call);
        }
        FromItem rows = FromItem.of(binding.functions().rows(call, binder), null, binding);
        List<Field> fields = rows.fields().stream()
                .map(field -> new Field(field.name().isEmpty() ? name : field.name(), field.index(), null))
                .toList();
        return rows.named(fields, new Range(null, name, fields, List.of(), fields.size() == 1));
    }

    private FromItem oneRow(FunctionCall call, boolean numbered) {
        Expression value = binder.bind(call);
        return plans.extend(binder.scope().from(), numbered ? List.of(value, Terms.bigint(1)) : List.of(value));
    }

    private FromItem sets(List<FunctionCall> written, boolean numbered) {
        List<SetCall> calls = new ArrayList<>();
        for (FunctionCall call : written) {
            if (!FunctionCatalog.returnsSet(call.name())) {
                throw Problems.unsupported("a function that returns no set in ROWS FROM", call);
            }
            calls.add(new CallBinder(binder).set(call));
        }
        FromItem unit = binder.scope().from();
        ExpandNode node = new SetCalls(plans).expand(unit.plan(), calls, numbered);
        List<Column> row = new ArrayList<>();
        for (Column column : node.columns) {
            boolean counts = numbered && row.size() == node.columns.size() - 1;
            boolean series = calls.size() == 1 && calls.get(0).function().equals("generate_series");
            row.add(binding.references().to(column, !counts && !series));
        }
        return unit.over(node, row);
    }
}
