package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.type.TypeReference;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Binds {@code TRY_CAST}, which the parser writes as a call around a cast. */
final class TryCasts {
    private TryCasts() {}

    /** The cast that a node tries; null if it is something else. */
    static @Nullable TypeCast in(SqlNode node) {
        return node instanceof FunctionCall call
                        && call.name().equals("try_cast")
                        && call.arguments().size() == 1
                        && call.arguments().get(0) instanceof TypeCast cast
                ? cast
                : null;
    }

    /** Two types that have no cast give NULL too. */
    static Expression bind(TypeCast cast, ExpressionBinder binder) {
        if (cast.lastField() != null) {
            throw Problems.unsupported("TRY_CAST to an interval with fields", cast);
        }
        DataType type = cast.type();
        if (ArrayType.elementOf(type) instanceof TypeReference) {
            UserTypes.Meaning meaning =
                    new UserTypes(binder.binding().namespace().path()).resolve(type);
            if (meaning.domainId() != null) {
                throw Problems.unsupported("TRY_CAST to a domain", cast);
            }
            binder.binding().mention(mentions -> mentions.type(cast, Objects.requireNonNull(meaning.named())));
            type = meaning.type();
        }
        Expression value = binder.operand(cast.operand());
        if (value.type().kind() == TypeKind.NULL) {
            value = binder.binding().coercions().coerce(value, DataType.VARCHAR, cast);
        }
        Expression none = new Literal(null, type);
        return TypeRules.canCast(value.type(), type) ? new Call("try_cast", List.of(value, none), type) : none;
    }
}
