package dev.asterism.packaging;

import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Writes code that joins strings with a {@link StringBuilder}. */
final class Concatenation {
    private static final Type BUILDER = Type.getType(StringBuilder.class);

    /** In a recipe of {@link java.lang.invoke.StringConcatFactory}, the places of an argument and of a constant. */
    private static final char ARGUMENT = '\1';

    private static final char CONSTANT = '\2';

    private final GeneratorAdapter code;

    Concatenation(GeneratorAdapter code) {
        this.code = code;
        code.newInstance(BUILDER);
        code.dup();
        code.invokeConstructor(BUILDER, new Method("<init>", "()V"));
    }

    /** Joins the method's arguments by a recipe, which its constants follow. */
    static void write(GeneratorAdapter code, Object[] recipeAndConstants) {
        Concatenation joined = new Concatenation(code);
        StringBuilder text = new StringBuilder();
        int argument = 0;
        int constant = 1;
        String recipe = (String) recipeAndConstants[0];
        for (int i = 0; i < recipe.length(); i++) {
            char next = recipe.charAt(i);
            if (next == ARGUMENT) {
                joined.appendText(text.toString());
                text.setLength(0);
                code.loadArg(argument);
                joined.appendTop(code.getArgumentTypes()[argument++]);
            } else {
                text.append(next == CONSTANT ? recipeAndConstants[constant++] : next);
            }
        }
        joined.appendText(text.toString());
        joined.finish();
    }

    void appendText(String text) {
        if (!text.isEmpty()) {
            code.push(text);
            appendTop(Conversions.STRING);
        }
    }

    /** Appends the value on top of the stack. */
    void appendTop(Type type) {
        boolean small = type.equals(Type.BYTE_TYPE) || type.equals(Type.SHORT_TYPE);
        Type parameter = small ? Type.INT_TYPE : type.equals(Conversions.STRING) ? type : Conversions.erased(type);
        code.invokeVirtual(BUILDER, new Method("append", BUILDER, new Type[] {parameter}));
    }

    /** Leaves the string on the stack. */
    void finish() {
        code.invokeVirtual(BUILDER, Method.getMethod("String toString()"));
    }
}
