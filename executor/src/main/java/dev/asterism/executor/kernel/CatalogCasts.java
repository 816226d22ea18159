package dev.asterism.executor.kernel;

import dev.asterism.executor.expression.SystemCatalog;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The casts between names and oids, and from the vectors of the catalog to arrays. */
public final class CatalogCasts {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,10}");
    /** The text of the oid 0. */
    private static final String NONE = "-";

    private CatalogCasts() {}

    /** Whether a cast looks names up, or gives them. */
    public static boolean readsCatalog(DataType from, DataType to) {
        return (CatalogType.showsNames(from) && to.holds(TypeKind.VARCHAR))
                || (CatalogType.showsNames(from) && to.holds(TypeKind.CHAR))
                || (CatalogType.showsNames(to)
                        && ArrayType.elementOf(from).kind().isText()
                        && CatalogType.arrayOfVector(from) == null);
    }

    /** Null for a cast of any other kind, and for one between arrays, which is made element by element. */
    static @Nullable Kernel of(Binding binding, boolean cut) {
        DataType from = binding.parameter(0);
        DataType to = binding.result();
        if (CatalogType.arrayOfVector(from) != null && to instanceof ArrayType) {
            Binding split = new Binding(List.of(from), ArrayType.OF_TEXT, binding.context());
            Kernel words = RowKernel.strict(
                    split,
                    row -> row.text(0).isBlank()
                            ? List.of()
                            : List.of(row.text(0).strip().split(" +")));
            return then(words, split, to, cut);
        }
        if (!readsCatalog(from, to) || (from instanceof ArrayType && to instanceof ArrayType)) {
            return null;
        }
        if (from instanceof ArrayType || to instanceof ArrayType) {
            Binding texts = new Binding(List.of(from), ArrayType.OF_TEXT, binding.context());
            return then(CastKernels.of(texts, cut), texts, to, cut);
        }
        if (to instanceof CatalogType type && CatalogType.showsNames(type)) {
            return RowKernel.strict(
                    binding,
                    row -> oidOf(type, row.text(0), row.context().session().catalog()));
        }
        Binding named = new Binding(List.of(from), DataType.VARCHAR, binding.context());
        return then(
                RowKernel.strict(
                        named,
                        row -> nameOf(
                                (CatalogType) from,
                                row.integer(0),
                                row.context().session().catalog())),
                named,
                to,
                cut);
    }

    /** A kernel, followed by the cast of its result to another type. */
    private static Kernel then(Kernel first, Binding ofFirst, DataType to, boolean cut) {
        if (ofFirst.result().equals(to)) {
            return first;
        }
        Kernel second = CastKernels.of(new Binding(List.of(ofFirst.result()), to, ofFirst.context()), cut);
        return arguments -> second.apply(Arguments.of(arguments.size(), first.apply(arguments)));
    }

    private static long oidOf(CatalogType type, String text, SystemCatalog catalog) {
        return text.equals(NONE)
                ? 0
                : NUMBER.matcher(text).matches() ? Long.parseLong(text) : catalog.oidOf(type, text);
    }

    private static String nameOf(CatalogType type, long oid, SystemCatalog catalog) {
        return oid == 0 ? NONE : Objects.requireNonNullElse(catalog.nameOf(type, oid), Long.toString(oid));
    }
}
