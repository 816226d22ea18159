package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.ANY;
import static dev.asterism.executor.function.Accepts.BOOLEAN;
import static dev.asterism.executor.function.Accepts.COMMON;
import static dev.asterism.executor.function.Accepts.TEXT;

import dev.asterism.executor.kernel.ChoiceKernels;
import dev.asterism.executor.kernel.Row;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions of any type, and of the session. */
final class GeneralFunctions {

    private GeneralFunctions() {}

    static void define(Overloads functions) {
        AccessFunctions.define(functions);
        functions
                .define("greatest", COMMON)
                .repeatingLast()
                .seesNulls()
                .neverFails()
                .kernel(binding -> ChoiceKernels.extreme(binding.result(), 1));
        functions
                .define("least", COMMON)
                .repeatingLast()
                .seesNulls()
                .neverFails()
                .kernel(binding -> ChoiceKernels.extreme(binding.result(), -1));
        functions
                .define("nullif", COMMON, COMMON)
                .seesNulls()
                .neverFails()
                .kernel(binding -> ChoiceKernels.nullIf(binding.result()));
        counting(functions, "num_nulls").rows(GeneralFunctions::countNulls);
        counting(functions, "num_nonnulls").rows(row -> row.count() - countNulls(row));
        session(functions, "current_user current_role user")
                .rows(row -> row.context().user());
        session(functions, "version").rows(row -> row.context().version());
        functions
                .define("current_setting", TEXT, BOOLEAN)
                .returns(DataType.VARCHAR)
                .optional(1)
                .usesContext()
                .rows(GeneralFunctions::setting);
        functions
                .define("pg_typeof", ANY)
                .returns(DataType.VARCHAR)
                .seesNulls()
                .neverFails()
                .rows(row -> row.type(0) instanceof EnumType type
                        ? type.name()
                        : row.type(0) instanceof CatalogType
                                ? row.type(0).toString().toLowerCase(Locale.ROOT)
                                : row.type(0).kind().standardName());
        session(functions, "current_schema").rows(row -> row.context().schema());
        session(functions, "current_catalog current_database database").rows(row -> "asterism");
        functions
                .define("gen_random_uuid random_uuid uuid uuidv4")
                .returns(DataType.UUID)
                .neverFails()
                .changesEveryRow()
                .rows(row -> UUID.randomUUID());
        functions
                .define("uuidv7")
                .returns(DataType.UUID)
                .neverFails()
                .changesEveryRow()
                .rows(row -> timeOrderedUuid());
    }

    /** Version 7 has the milliseconds since 1970 in its first 48 bits, and is random after them. */
    private static UUID timeOrderedUuid() {
        UUID random = UUID.randomUUID();
        return new UUID(
                System.currentTimeMillis() << 16 | 0x7000 | (random.getMostSignificantBits() & 0xfff),
                random.getLeastSignificantBits());
    }

    private static Overload counting(Overloads functions, String name) {
        return functions
                .define(name, ANY)
                .repeatingLast()
                .returns(DataType.INTEGER)
                .seesNulls()
                .neverFails();
    }

    private static Overload session(Overloads functions, String names) {
        return functions.define(names).returns(DataType.VARCHAR).neverFails().usesContext();
    }

    /** With a second argument that is true, an unknown name gives NULL. */
    private static @Nullable String setting(Row row) {
        try {
            return row.context().settings().apply(row.text(0));
        } catch (AsterismException unknown) {
            if (row.integer(1, 0) != 0) {
                return null;
            }
            throw unknown;
        }
    }

    private static long countNulls(Row row) {
        return IntStream.range(0, row.count()).filter(row::isNull).count();
    }
}
