package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.function.SequenceFunctions;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.parser.Spelling;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlNode;

/** Binds the argument that names a sequence. The name is looked up when the call runs, and here for a definition's sake, and for the right to look into its schema. */
final class SequenceCalls {
    private SequenceCalls() {}

    /** A call's arguments, without the cast of a sequence's name to {@code regclass}. */
    private static List<SqlNode> arguments(FunctionCall call, Binding binding) {
        if (!SequenceFunctions.NAMING.contains(call.name()) || call.arguments().isEmpty()) {
            return call.arguments();
        }
        List<SqlNode> arguments = new ArrayList<>(call.arguments());
        if (arguments.get(0) instanceof TypeCast cast
                && cast.type().equals(CatalogType.REGCLASS)
                && cast.operand() instanceof SqlCharStringLiteral) {
            arguments.set(0, cast.operand());
        }
        if (arguments.get(0) instanceof SqlCharStringLiteral name) {
            lookInto(name, binding);
            binding.mention(mentions -> mentions.object(
                    name,
                    Problems.locating(
                            name,
                            () -> binding.namespace()
                                    .path()
                                    .sequence(Spelling.qualified(name.getValueAs(String.class))))));
        }
        return arguments;
    }

    /** Any call's arguments. A sequence's name that is only known when the call runs has its schema checked then. An oid needs no schema. */
    static List<Expression> bind(FunctionCall call, ExpressionBinder binder) {
        List<SqlNode> written = arguments(call, binder.binding());
        List<Expression> arguments = binder.operands(written);
        if (!SequenceFunctions.NAMING.contains(call.name())
                || written.isEmpty()
                || written.get(0) instanceof SqlCharStringLiteral
                || !(arguments.get(0).type().kind().isText()
                        || arguments.get(0).type().kind() == TypeKind.NULL)) {
            return arguments;
        }
        Expression text = arguments.get(0).type().kind().isText()
                ? arguments.get(0)
                : binder.binding().coercions().coerce(arguments.get(0), DataType.VARCHAR, call);
        Expression name = new Expression.Call("usable_sequence", List.of(text), DataType.VARCHAR);
        return Columns.concat(List.of(name), arguments.subList(1, arguments.size()));
    }

    private static void lookInto(SqlCharStringLiteral written, Binding binding) {
        if (binding.hasNamespace()) {
            Namespace namespace = binding.namespace();
            QualifiedName name = Problems.locating(written, () -> Spelling.qualified(written.getValueAs(String.class)));
            namespace.path().schemaOfSequence(name).ifPresent(namespace.security()::lookInto);
        }
    }
}
