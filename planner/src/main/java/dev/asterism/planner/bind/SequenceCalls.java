package dev.asterism.planner.bind;

import dev.asterism.executor.function.SequenceFunctions;
import dev.asterism.planner.parser.Spelling;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.storage.type.CatalogType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlNode;

/** Binds the argument that names a sequence. The name is looked up when the call runs, and here only for a definition's sake. */
final class SequenceCalls {
    private SequenceCalls() {}

    /** A call's arguments, without the cast of a sequence's name to {@code regclass}. */
    static List<SqlNode> arguments(FunctionCall call, Binding binding) {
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
}
