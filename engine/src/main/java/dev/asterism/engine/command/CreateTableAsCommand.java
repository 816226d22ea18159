package dev.asterism.engine.command;

import dev.asterism.engine.definition.TableBuilder;
import dev.asterism.engine.execution.Execution;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.planner.OutputColumn;
import dev.asterism.planner.PlannedQuery;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.TableElement;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** {@code CREATE TABLE AS}. The table takes the query's names and types, and no constraints. Computed columns get no size. */
record CreateTableAsCommand(Statement.CreateTableAs create) implements Command.Write {
    @Override
    public Shape describe(Execution execution) {
        return new Shape(List.of(), execution.plans().ofQuery(create.query()).parameterTypes());
    }

    @Override
    public long run(Execution execution) {
        if (create.ifNotExists() && execution.names().isTaken(create.name(), create.temporary())) {
            return 0;
        }
        PlannedQuery query = execution.plans().ofQuery(create.query());
        List<TableElement> elements = new ArrayList<>(columns(query.columns()));
        elements.addAll(create.clauses());
        return TableBuilder.create(
                execution,
                create.name(),
                create.temporary(),
                create.orReplace(),
                elements,
                table -> create.withData()
                        ? execution
                                .runs()
                                .write(
                                        execution.writePlanner().insert(table, inStoredTypes(query)),
                                        create.query().syntax())
                        : 0);
    }

    private static PhysicalPlan inStoredTypes(PlannedQuery query) {
        List<Expression> values = new ArrayList<>();
        for (OutputColumn column : query.columns()) {
            values.add(new Expression.Cast(
                    new Expression.Column(values.size(), column.type()), column.storedType(), true));
        }
        return query.columns().stream().allMatch(column -> column.type().equals(column.storedType()))
                ? query.plan()
                : new ProjectExec(query.plan(), values);
    }

    private List<TableElement> columns(List<OutputColumn> outputs) {
        List<String> names = create.columns();
        if (names.size() > outputs.size()) {
            throw new AsterismException(
                    SqlState.SYNTAX_ERROR,
                    "%d columns are named, but the query gives %d".formatted(names.size(), outputs.size()));
        }
        return IntStream.range(0, outputs.size())
                .<TableElement>mapToObj(i -> new TableElement.Column(
                        i < names.size() ? names.get(i) : outputs.get(i).label(),
                        outputs.get(i).storedType()))
                .toList();
    }
}
