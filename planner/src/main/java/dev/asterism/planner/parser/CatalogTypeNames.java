package dev.asterism.planner.parser;

import dev.asterism.storage.type.CatalogType;
import org.jspecify.annotations.Nullable;

/** Reads the names of the types that only a cast or a parameter can have. */
final class CatalogTypeNames {
    private CatalogTypeNames() {}

    /** The type whose name starts with these tokens; null if it is none of those. Without quotes, {@code char} is the standard's. */
    static @Nullable CatalogType at(Token first, Token second, Token third) {
        boolean qualified = second.kind == GrammarConstants.DOT;
        if (qualified && !unquoted(first).equalsIgnoreCase("pg_catalog")) {
            return null;
        }
        Token word = qualified ? third : first;
        return CatalogType.named(unquoted(word))
                .filter(type -> type != CatalogType.CHAR || qualified || word.kind == GrammarConstants.QUOTED_NAME)
                .orElse(null);
    }

    private static String unquoted(Token word) {
        return word.kind == GrammarConstants.QUOTED_NAME
                ? word.image.substring(1, word.image.length() - 1)
                : word.image;
    }
}
