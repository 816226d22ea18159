package dev.asterism.executor.scalar.text;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Finds the longest literal that every match of a regular expression has. */
final class RegexLiterals {
    private final StringBuilder literal = new StringBuilder();
    private boolean ignoresCase;
    private @Nullable Needle longest;

    private RegexLiterals() {}

    /** Null if none is known. */
    static @Nullable Needle required(RegexTree tree) {
        RegexLiterals literals = new RegexLiterals();
        literals.add(tree);
        literals.endLiteral();
        return literals.longest;
    }

    private void add(RegexTree tree) {
        if (tree instanceof RegexTree.Sequence sequence) {
            sequence.parts().forEach(this::add);
        } else if (tree instanceof RegexTree.Group group) {
            add(group.body());
        } else if (tree instanceof RegexAtom atom && atom.literalInAnyCase() >= 0) {
            literal.appendCodePoint(atom.literalInAnyCase());
            ignoresCase |= atom.literal() < 0;
        } else {
            endLiteral();
            if (tree instanceof RegexTree.Repeat repeat && repeat.least() > 0) {
                add(repeat.body());
                endLiteral();
            }
        }
    }

    private void endLiteral() {
        longest = Needle.longer(longest, literal.toString().getBytes(StandardCharsets.UTF_8), ignoresCase);
        literal.setLength(0);
        ignoresCase = false;
    }
}
