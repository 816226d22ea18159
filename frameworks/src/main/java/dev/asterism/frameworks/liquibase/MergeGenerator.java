package dev.asterism.frameworks.liquibase;

import java.util.ArrayList;
import java.util.List;
import liquibase.database.Database;
import liquibase.sql.Sql;
import liquibase.sql.UnparsedSql;
import liquibase.sqlgenerator.SqlGeneratorChain;
import liquibase.sqlgenerator.core.InsertGenerator;
import liquibase.sqlgenerator.core.InsertOrUpdateGeneratorPostgres;
import liquibase.statement.core.InsertOrUpdateStatement;

/** Writes a row of {@code loadUpdateData} as a {@code MERGE}. For PostgreSQL, Liquibase would write a block of PL/pgSQL. */
public final class MergeGenerator extends InsertOrUpdateGeneratorPostgres {
    @Override
    public int getPriority() {
        return super.getPriority() + 1;
    }

    @Override
    public boolean supports(InsertOrUpdateStatement statement, Database database) {
        return database instanceof AsterismDatabase;
    }

    @Override
    @SuppressWarnings("rawtypes") // Liquibase declares the parameter so.
    public Sql[] generateSql(InsertOrUpdateStatement row, Database database, SqlGeneratorChain chain) {
        List<String> key = List.of(row.getPrimaryKey().split(",", -1));
        List<String> names = new ArrayList<>();
        List<String> values = new ArrayList<>();
        List<String> assignments = new ArrayList<>();
        row.getColumnValues().forEach((column, value) -> {
            String name =
                    database.escapeColumnName(row.getCatalogName(), row.getSchemaName(), row.getTableName(), column);
            StringBuilder literal = new StringBuilder();
            new InsertGenerator().appendValue(literal, database, value);
            names.add(name);
            values.add(literal.toString());
            if (!key.contains(column) && row.getAllowColumnUpdate(column)) {
                assignments.add(name + " = " + literal);
            }
        });
        String merge = "MERGE INTO %s USING (SELECT 1) AS one_row ON %s WHEN MATCHED THEN %s WHEN NOT MATCHED THEN %s"
                .formatted(
                        database.escapeTableName(row.getCatalogName(), row.getSchemaName(), row.getTableName()),
                        getWhereClause(row, database),
                        assignments.isEmpty() ? "DO NOTHING" : "UPDATE SET " + String.join(", ", assignments),
                        row.getOnlyUpdate()
                                ? "DO NOTHING"
                                : "INSERT (%s) VALUES (%s)"
                                        .formatted(String.join(", ", names), String.join(", ", values)));
        return new Sql[] {new UnparsedSql(merge, getAffectedTable(row))};
    }
}
