package dev.asterism.planner.bind;

import dev.asterism.planner.schema.FileRelation;
import dev.asterism.planner.schema.FileRelations;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;

/** Binds {@code read_csv} and its like, whose arguments are the file and then each option's name and value. */
final class FileCalls {
    private FileCalls() {}

    static FileRelation describe(FunctionCall call, FileRelations files) {
        List<String> texts = call.arguments().stream()
                .map(argument -> ((SqlLiteral) argument).getValueAs(String.class))
                .toList();
        Map<String, String> options = new LinkedHashMap<>();
        for (int i = 1; i < texts.size(); i += 2) {
            options.put(texts.get(i), texts.get(i + 1));
        }
        return files.describe(call.name(), texts.get(0), options);
    }

    /** The columns that a view was made with, in their order then. */
    static List<Field> fieldsOfView(FileRelation relation, List<String> known, SqlNode where) {
        List<Field> fields = new ArrayList<>();
        for (String name : known) {
            ColumnDefinition column = relation.columns().stream()
                    .filter(each -> Names.same(each.name(), name))
                    .findFirst()
                    .orElseThrow(() -> Problems.at(
                            SqlState.UNDEFINED_COLUMN,
                            "%s no longer has the column \"%s\" of a view; create the view again"
                                    .formatted(relation.source(), name),
                            where));
            fields.add(new Field(name, column.id(), null));
        }
        return fields;
    }

    /** The types of a view of files. Fails if they now give a column values that its type would change. */
    static List<DataType> typesOfView(ViewDefinition view, BoundQuery query) {
        List<DataType> types = new ArrayList<>();
        for (int i = 0; i < view.columns().size(); i++) {
            ColumnDefinition column = view.columns().get(i);
            DataType now = query.rows().fields().get(i).type();
            // An earlier release gave such a column the scale of that day's file, to which later ones must not be
            // rounded.
            boolean wasSized = now.kind() == TypeKind.NUMERIC && column.type().kind() == TypeKind.DECIMAL;
            types.add(wasSized ? now : column.type());
            if (!wasSized && !keepsValues(now, column.type())) {
                throw new AsterismException(
                        SqlState.DATATYPE_MISMATCH,
                        "a file has changed, and column \"%s\" of view \"%s\" is now %s, not %s; create the view again"
                                .formatted(column.name(), view.name(), now, column.type()));
            }
        }
        return types;
    }

    private static boolean keepsValues(DataType from, DataType to) {
        return from.equals(to)
                || from.kind() == TypeKind.NULL
                || (from.kind().isExact() && to.kind().isExact() && from.scale() <= to.scale())
                || (from.kind().isNumeric() && to.kind() == TypeKind.DOUBLE)
                || (from.kind().isExact() && to.kind() == TypeKind.NUMERIC)
                || (from.kind().isInteger() && to.kind().isText())
                || (from.kind() == TypeKind.DATE && to.kind() == TypeKind.TIMESTAMP);
    }
}
