package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.ANY;
import static dev.asterism.executor.function.Accepts.BOOLEAN;
import static dev.asterism.executor.function.Accepts.ENUM;
import static dev.asterism.executor.function.Accepts.TEXT;

import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.Row;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.EnumType;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import java.util.List;

/** The functions of enums, and the one that holds values to a domain. */
final class UserTypeFunctions {
    private UserTypeFunctions() {}

    static void define(Overloads functions) {
        functions
                .define("enum_first", ENUM)
                .seesNulls()
                .rows(row -> labels(row).isEmpty() ? null : labels(row).get(0));
        functions
                .define("enum_last", ENUM)
                .seesNulls()
                .rows(row -> labels(row).isEmpty()
                        ? null
                        : labels(row).get(labels(row).size() - 1));
        functions
                .define("enum_range", ENUM)
                .returns(site -> new ArrayType(site.type(0)))
                .seesNulls()
                .rows(UserTypeFunctions::labels);
        functions
                .define("enum_range", ENUM, ANY)
                .converting(types -> List.of(types.get(0), types.get(0)))
                .returns(site -> new ArrayType(site.type(0)))
                .seesNulls()
                .rows(UserTypeFunctions::range);
        // The planner writes this: a result, a condition, the domain's name, and the constraint's or none for NOT NULL.
        functions
                .define("if_in_domain", ANY, BOOLEAN, TEXT, TEXT)
                .optional(1)
                .seesNulls()
                .kernel(binding -> UserTypeFunctions::ifInDomain);
    }

    private static List<EnumType.Label> labels(Row row) {
        return ((EnumType) row.type(0)).labels();
    }

    /** A NULL stands for the first label, or for the last. */
    private static List<EnumType.Label> range(Row row) {
        List<EnumType.Label> labels = labels(row);
        int from = row.isNull(0) ? 0 : labels.indexOf(row.boxed(0));
        int to = row.isNull(1) ? labels.size() : labels.indexOf(row.boxed(1)) + 1;
        return labels.subList(from, Math.max(from, to));
    }

    private static FlatVector ifInDomain(Arguments arguments) {
        for (int row = 0; row < arguments.size(); row++) {
            if (!arguments.vector(1).isNull(row & arguments.mask(1)) && arguments.longAt(1, row) == 0) {
                String domain = arguments.bytes(2).getString(0);
                if (arguments.count() == 3) {
                    throw new AsterismException(
                            SqlState.NOT_NULL_VIOLATION, "domain \"%s\" does not allow NULL".formatted(domain));
                }
                String constraint = arguments.bytes(3).getString(0);
                throw new AsterismException(
                                SqlState.CHECK_VIOLATION,
                                "a value breaks check constraint \"%s\" of domain \"%s\"".formatted(constraint, domain))
                        .aboutConstraint(constraint);
            }
        }
        return arguments.isConstant(0)
                ? new ConstantVector(arguments.vector(0), arguments.size()).flatten()
                : arguments.vector(0);
    }
}
