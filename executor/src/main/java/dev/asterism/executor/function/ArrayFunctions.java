package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.ANY;
import static dev.asterism.executor.function.Accepts.ANY_ARRAY;
import static dev.asterism.executor.function.Accepts.ARRAY;
import static dev.asterism.executor.function.Accepts.BOOLEAN;
import static dev.asterism.executor.function.Accepts.ELEMENT;
import static dev.asterism.executor.function.Accepts.INTEGER_ARRAY;
import static dev.asterism.executor.function.Accepts.TEXT;
import static dev.asterism.executor.function.Accepts.TEXT_ARRAY;
import static dev.asterism.executor.function.Accepts.WHOLE;

import dev.asterism.executor.array.ArrayKernels;
import dev.asterism.executor.array.Containment;
import dev.asterism.executor.array.ElementSearch;
import dev.asterism.executor.array.Quantifier;
import dev.asterism.executor.array.Subscripts;
import dev.asterism.executor.array.Unnest;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.Binding;
import dev.asterism.executor.kernel.Comparer;
import dev.asterism.executor.kernel.Kernel;
import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.scalar.text.TextLimit;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import java.util.EnumSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Functions and operators of arrays. Those that make arrays of text are {@link SplitFunctions}. */
final class ArrayFunctions {
    private static final List<String> PATTERN_TESTS = List.of("like", "ilike", "similar_to", "~", "~*");

    private ArrayFunctions() {}

    static void define(Overloads functions) {
        defineMeasures(functions);
        defineBuilders(functions);
        defineSearches(functions);
        defineQuantifiers(functions);
        functions.define("unnest", ANY_ARRAY).returns(ArrayFunctions::element).set(Unnest::new);
        functions
                .define("information_schema._pg_expandarray", ANY_ARRAY)
                .column("x", ArrayFunctions::element)
                .column("n", DataType.INTEGER)
                .set(Unnest::new);
        functions
                .define("generate_subscripts", ANY_ARRAY, WHOLE, BOOLEAN)
                .optional(1)
                .returns(DataType.INTEGER)
                .set(Subscripts::new);
        functions
                .define("array_to_string", ANY_ARRAY, TEXT, TEXT)
                .optional(1)
                .returns(DataType.VARCHAR)
                .seesNulls()
                .rows(ArrayFunctions::join);
    }

    private static void defineMeasures(Overloads functions) {
        computed(measure(functions, "cardinality", ANY_ARRAY), ArrayKernels::cardinality);
        measure(functions, "array_length array_upper", ANY_ARRAY, WHOLE)
                .kernel(binding -> ArrayKernels.inDimension(binding, true));
        measure(functions, "array_lower", ANY_ARRAY, WHOLE).kernel(binding -> ArrayKernels.inDimension(binding, false));
        measure(functions, "array_ndims", ANY_ARRAY).kernel(binding -> ArrayKernels.inDimension(binding, false));
        functions
                .define("array_dims", ANY_ARRAY)
                .returns(DataType.VARCHAR)
                .neverFails()
                .rows(row -> {
                    int length = row.elements(0).size();
                    return length == 0 ? null : "[1:" + length + "]";
                });
    }

    private static void defineBuilders(Overloads functions) {
        functions
                .define("array_of", ANY)
                .repeatingLast()
                .returns(site -> new ArrayType(site.type(0)))
                .seesNulls()
                .neverFails()
                .kernel(ArrayKernels::of);
        computed(
                functions
                        .define("subscript", ANY_ARRAY, WHOLE)
                        .returns(ArrayFunctions::element)
                        .neverFails(),
                ArrayKernels::element);
        computed(functions.define("slice", ANY_ARRAY, WHOLE, WHOLE).optional(1).neverFails(), ArrayKernels::slice);
        computed(
                functions
                        .define("with_slice", ARRAY, ARRAY, WHOLE, WHOLE)
                        .optional(1)
                        .seesNulls(),
                ArrayKernels::assignSlice);
        computed(functions.define("with_element", ARRAY, ARRAY, WHOLE).seesNulls(), ArrayKernels::assignElement);
        computed(functions.define("trim_array", ANY_ARRAY, WHOLE), ArrayKernels::trim);
        computed(
                functions
                        .define("array_fill", ELEMENT, INTEGER_ARRAY)
                        .returns(site -> new ArrayType(site.type(0)))
                        .seesNulls(),
                ArrayKernels::fill);
        for (Overload joining : List.of(
                functions.define("|| array_cat", ARRAY, ARRAY),
                functions.define("|| array_append", ARRAY, ELEMENT),
                functions.define("|| array_prepend", ELEMENT, ARRAY).returns(site -> site.type(1)))) {
            computed(joining.seesNulls().neverFails(), ArrayKernels::concatenate);
        }
    }

    private static void defineSearches(Overloads functions) {
        search(
                functions
                        .define("array_position", ARRAY, ELEMENT, WHOLE)
                        .optional(1)
                        .returns(DataType.INTEGER)
                        .failsOnlyIf(site -> site.count() > 2),
                ElementSearch::position);
        search(
                functions
                        .define("array_positions", ARRAY, ELEMENT)
                        .returns(new ArrayType(DataType.INTEGER))
                        .neverFails(),
                ElementSearch::positions);
        search(functions.define("array_remove", ARRAY, ELEMENT).neverFails(), ElementSearch::replace);
        search(functions.define("array_replace", ARRAY, ELEMENT, ELEMENT), ElementSearch::replace);
        test(functions, "<@").kernel(binding -> new Containment((ArrayType) binding.parameter(0), true));
        test(functions, "@>").kernel(binding -> {
            Kernel contained = new Containment((ArrayType) binding.parameter(0), true);
            return arguments -> contained.apply(arguments.swapped());
        });
        test(functions, "&&").kernel(binding -> new Containment((ArrayType) binding.parameter(0), false));
    }

    /** A comparison has only ANY, since ALL is the negation of its opposite's. */
    private static void defineQuantifiers(Overloads functions) {
        for (Relation relation : EnumSet.complementOf(EnumSet.of(Relation.NOT_DISTINCT))) {
            functions
                    .define(List.of(relation.anyFunction()), ANY, ANY_ARRAY)
                    .converting(ArrayFunctions::comparable)
                    .returns(DataType.BOOLEAN)
                    .seesNulls()
                    .neverFails()
                    .kernel(binding -> {
                        Comparer comparer =
                                new Comparer(binding.parameter(0), ArrayType.elementOf(binding.parameter(1)));
                        return new Quantifier(binding, (pairs, out) -> comparer.select(relation, pairs, out), false);
                    });
        }
        Expression text = new Column(0, DataType.VARCHAR);
        for (String name : PATTERN_TESTS) {
            for (boolean all : List.of(false, true)) {
                functions
                        .define(List.of(name + (all ? " all" : " any")), TEXT, TEXT_ARRAY)
                        .returns(DataType.BOOLEAN)
                        .seesNulls()
                        .kernel(binding -> Quantifier.of(
                                binding,
                                FunctionCatalog.resolve(new Call(name, List.of(text, text), DataType.BOOLEAN))
                                        .kernel(binding.context()),
                                all));
            }
        }
    }

    /** A value and an array whose elements are held as it is. */
    private static List<DataType> comparable(List<DataType> types) {
        DataType common = TypeRules.commonType(types.get(0), ArrayType.elementOf(types.get(1)));
        boolean exact = types.get(0).kind().isExact()
                && ArrayType.elementOf(types.get(1)).kind().isExact();
        return common == null || exact ? types : List.of(common, new ArrayType(common));
    }

    private static Overload measure(Overloads functions, String names, Accepts... parameters) {
        return functions.define(names, parameters).returns(DataType.INTEGER).neverFails();
    }

    private static Overload test(Overloads functions, String name) {
        return functions.define(name, ARRAY, ARRAY).returns(DataType.BOOLEAN).neverFails();
    }

    private static void computed(Overload overload, BiFunction<Binding, Arguments, FlatVector> kernel) {
        overload.kernel(binding -> arguments -> kernel.apply(binding, arguments));
    }

    private static void search(Overload overload, Function<ElementSearch, FlatVector> result) {
        computed(overload.seesNulls(), (binding, arguments) -> result.apply(new ElementSearch(binding, arguments)));
    }

    private static DataType element(CallSite site) {
        return ArrayType.elementOf(site.type(0));
    }

    /** NULL elements are left out, unless there is a text for them. */
    private static @Nullable String join(Row row) {
        if (row.isNull(0) || row.isNull(1)) {
            return null;
        }
        String forNull = row.count() > 2 && !row.isNull(2) ? row.text(2) : null;
        StringJoiner joined = new StringJoiner(row.text(1));
        for (String element : row.elementTexts(0)) {
            String text = element == null ? forNull : element;
            if (text != null) {
                TextLimit.checkValue(joined.add(text).length());
            }
        }
        return joined.toString();
    }
}
