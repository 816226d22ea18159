package dev.asterism.planner.parser;

import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Operators;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.storage.type.DataType;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Turns {@code json_to_record} and its kin, with their list of columns, into a lateral query that picks those members. */
final class JsonRecords {
    private static final Pattern NAME = Pattern.compile("(?i)(jsonb?)_to_record(set)?");

    private final SqlParserPos position;
    private final SqlNode objects;
    private final SqlNodeList columns;

    JsonRecords(String function, SqlNode value, SqlParserPos position) {
        String name = function.toLowerCase(Locale.ROOT);
        String type = name.substring(0, name.indexOf('_'));
        SqlNode array = name.endsWith("set")
                ? value
                : FunctionCall.of(
                        type + "_build_array",
                        position,
                        new TypeCast(value, type.equals("json") ? DataType.JSON : DataType.JSONB, position));
        this.position = position;
        this.objects = FunctionCall.of(type + "_array_elements", position, array);
        this.columns = new SqlNodeList(position);
    }

    static boolean startsAt(Token first, Token second) {
        return second.kind == GrammarConstants.LPAREN
                && NAME.matcher(first.image).matches();
    }

    void addColumn(String key, DataType type) {
        SqlNode field = FunctionCall.of(
                "json_record_field",
                position,
                new SqlIdentifier("value", position),
                Nodes.text(key, position),
                new TypeCast(SqlLiteral.createNull(position), type, position));
        columns.add(Nodes.alias(field, new SqlIdentifier(key, position), SqlNodeList.EMPTY));
    }

    SqlNode named(SqlIdentifier alias) {
        SqlNode query =
                new SqlSelect(position, null, columns, objects, null, null, null, null, null, null, null, null, null);
        return Nodes.alias(Nodes.call(Operators.LATERAL, position, query), alias, SqlNodeList.EMPTY);
    }
}
