package dev.asterism.packaging;

import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Converts the value on top of the stack, as the JVM does between a lambda's interface and its body. */
final class Conversions {
    static final Type OBJECT = Type.getType(Object.class);
    static final Type STRING = Type.getType(String.class);

    private static final Type CHARACTER = Type.getType(Character.class);

    private Conversions() {}

    static boolean isReference(Type type) {
        return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
    }

    static Type erased(Type type) {
        return isReference(type) ? OBJECT : type;
    }

    static void convert(GeneratorAdapter code, Type from, Type to) {
        if (from.equals(to)) {
            return;
        }
        if (to.equals(Type.VOID_TYPE)) {
            if (from.getSize() == 2) {
                code.pop2();
            } else {
                code.pop();
            }
        } else if (isReference(to)) {
            if (isReference(from)) {
                code.checkCast(to);
            } else {
                code.valueOf(from);
            }
        } else if (from.equals(CHARACTER)) {
            code.unbox(Type.CHAR_TYPE);
            code.cast(Type.CHAR_TYPE, to);
        } else if (isReference(from)) {
            code.unbox(to);
        } else {
            code.cast(from, to);
        }
    }
}
