package dev.asterism.packaging;

import static org.objectweb.asm.Opcodes.F_SAME;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Writes the bodies of a record's implicit methods, with the results that {@link java.lang.runtime.ObjectMethods} gives. */
final class RecordMethods {
    private static final Type OBJECTS = Type.getType(Objects.class);

    private final GeneratorAdapter code;
    private final Type record;
    private final List<Handle> components;

    /** The arguments are those of the call site: the record, the components' names, and a getter for each. */
    RecordMethods(GeneratorAdapter code, Object[] arguments) {
        this.code = code;
        this.record = (Type) arguments[0];
        this.components =
                Arrays.stream(arguments).skip(2).map(Handle.class::cast).toList();
    }

    void writeEquals() {
        Label different = new Label();
        Label same = new Label();
        code.loadThis();
        code.loadArg(0);
        code.ifCmp(Conversions.OBJECT, GeneratorAdapter.EQ, same);
        code.loadArg(0);
        code.instanceOf(record);
        code.ifZCmp(GeneratorAdapter.EQ, different);
        for (Handle component : components) {
            code.loadThis();
            Type type = read(component);
            code.loadArg(0);
            code.checkCast(record);
            read(component);
            if (Conversions.isReference(type)) {
                code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
                code.ifZCmp(GeneratorAdapter.EQ, different);
            } else {
                code.invokeStatic(wrapper(type), new Method("compare", Type.INT_TYPE, new Type[] {type, type}));
                code.ifZCmp(GeneratorAdapter.NE, different);
            }
        }
        returnAt(same, true);
        returnAt(different, false);
    }

    void writeHashCode() {
        code.push(0);
        for (Handle component : components) {
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadThis();
            Type type = read(component);
            code.invokeStatic(
                    Conversions.isReference(type) ? OBJECTS : wrapper(type),
                    new Method("hashCode", Type.INT_TYPE, new Type[] {Conversions.erased(type)}));
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
        code.returnValue();
    }

    void writeToString() {
        Concatenation text = new Concatenation(code);
        code.push(record);
        code.invokeVirtual(Type.getType(Class.class), Method.getMethod("String getSimpleName()"));
        text.appendTop(Conversions.STRING);
        text.appendText("[");
        String separator = "";
        for (Handle component : components) {
            text.appendText(separator + component.getName() + "=");
            code.loadThis();
            text.appendTop(read(component));
            separator = ", ";
        }
        text.appendText("]");
        text.finish();
        code.returnValue();
    }

    private Type read(Handle component) {
        Type type = Type.getType(component.getDesc());
        code.getField(record, component.getName(), type);
        return type;
    }

    private void returnAt(Label label, boolean result) {
        code.mark(label);
        code.getDelegate().visitFrame(F_SAME, 0, null, 0, null);
        code.push(result);
        code.returnValue();
    }

    private static Type wrapper(Type primitive) {
        return Type.getType(
                switch (primitive.getSort()) {
                    case Type.BOOLEAN -> Boolean.class;
                    case Type.CHAR -> Character.class;
                    case Type.BYTE -> Byte.class;
                    case Type.SHORT -> Short.class;
                    case Type.INT -> Integer.class;
                    case Type.LONG -> Long.class;
                    case Type.FLOAT -> Float.class;
                    default -> Double.class;
                });
    }
}
