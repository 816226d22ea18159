package dev.asterism.packaging;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.V17;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A class whose instances are some lambdas of one interface. In Java, it would read:
 *
 * <pre>{@code
 * final class Lambdas$1 implements Predicate {
 *     static final Predicate lambda0 = new Lambdas$1(0);
 *
 *     static Predicate lambda1(String prefix) { return new Lambdas$1(1, prefix); }
 *
 *     public boolean test(Object name) {
 *         return switch (number) {
 *             case 0 -> ((String) name).isEmpty();
 *             default -> Names.lambda$startingWith$0((String) captured0, (String) name);
 *         };
 *     }
 * }
 * }</pre>
 */
final class LambdaClass {
    private static final String NUMBER = "number";
    private static final String CONSTRUCTOR = "<init>";

    private final Type type;
    private final Type implemented;
    private final Method method;
    private final List<Lambda> lambdas = new ArrayList<>();

    LambdaClass(String name, Type implemented, Method method) {
        this.type = Type.getObjectType(name);
        this.implemented = implemented;
        this.method = method;
    }

    String name() {
        return type.getInternalName();
    }

    int size() {
        return lambdas.size();
    }

    /** Returns the instruction that takes the captured values from the stack, and leaves the lambda there. */
    AbstractInsnNode add(Lambda lambda) {
        lambdas.add(lambda);
        Method factory = factory(lambdas.size() - 1);
        return lambda.captured().isEmpty()
                ? new FieldInsnNode(GETSTATIC, name(), factory.getName(), implemented.getDescriptor())
                : new MethodInsnNode(INVOKESTATIC, name(), factory.getName(), factory.getDescriptor());
    }

    byte[] toBytes() {
        ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        String[] interfaces = {implemented.getInternalName()};
        out.visit(V17, ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC, name(), null, "java/lang/Object", interfaces);
        writeFieldsAndConstructors(out);
        writeFactories(out);
        writeMethod(out);
        return out.toByteArray();
    }

    private void writeFieldsAndConstructors(ClassWriter out) {
        out.visitField(ACC_PRIVATE | ACC_FINAL, NUMBER, "I", null, null);
        Set<Method> constructors = new HashSet<>();
        Set<String> fields = new HashSet<>();
        for (Lambda lambda : lambdas) {
            if (!constructors.add(constructor(lambda))) {
                continue;
            }
            GeneratorAdapter code = new GeneratorAdapter(ACC_PRIVATE, constructor(lambda), null, null, out);
            code.loadThis();
            code.invokeConstructor(Conversions.OBJECT, new Method(CONSTRUCTOR, "()V"));
            code.loadThis();
            code.loadArg(0);
            code.putField(type, NUMBER, Type.INT_TYPE);
            for (int i = 0; i < lambda.captured().size(); i++) {
                Type held = Conversions.erased(lambda.captured().get(i));
                if (fields.add(field(i, held))) {
                    out.visitField(ACC_PRIVATE | ACC_FINAL, field(i, held), held.getDescriptor(), null, null);
                }
                code.loadThis();
                code.loadArg(i + 1);
                code.putField(type, field(i, held), held);
            }
            code.returnValue();
            code.endMethod();
        }
    }

    /** A lambda that captures nothing is made once, as the JVM would make it. */
    private void writeFactories(ClassWriter out) {
        GeneratorAdapter initializer = new GeneratorAdapter(ACC_STATIC, new Method("<clinit>", "()V"), null, null, out);
        for (int number = 0; number < lambdas.size(); number++) {
            Method factory = factory(number);
            if (lambdas.get(number).captured().isEmpty()) {
                out.visitField(ACC_STATIC | ACC_FINAL, factory.getName(), implemented.getDescriptor(), null, null);
                instantiate(number, initializer);
                initializer.putStatic(type, factory.getName(), implemented);
            } else {
                GeneratorAdapter code = new GeneratorAdapter(ACC_STATIC, factory, null, null, out);
                instantiate(number, code);
                code.returnValue();
                code.endMethod();
            }
        }
        initializer.returnValue();
        initializer.endMethod();
    }

    private void instantiate(int number, GeneratorAdapter code) {
        code.newInstance(type);
        code.dup();
        code.push(number);
        code.loadArgs();
        code.invokeConstructor(type, constructor(lambdas.get(number)));
    }

    private void writeMethod(ClassWriter out) {
        GeneratorAdapter code = new GeneratorAdapter(ACC_PUBLIC, method, null, null, out);
        if (lambdas.size() == 1) {
            call(lambdas.get(0), code);
        } else {
            Label[] cases = new Label[lambdas.size()];
            Arrays.setAll(cases, number -> new Label());
            code.loadThis();
            code.getField(type, NUMBER, Type.INT_TYPE);
            code.visitTableSwitchInsn(0, cases.length - 1, cases[0], cases);
            for (int number = 0; number < cases.length; number++) {
                code.mark(cases[number]);
                code.getDelegate().visitFrame(F_SAME, 0, null, 0, null);
                call(lambdas.get(number), code);
            }
        }
        code.endMethod();
    }

    private void call(Lambda lambda, GeneratorAdapter code) {
        List<Type> parameters = lambda.bodyParameters();
        int captures = lambda.captured().size();
        Type[] declared = method.getArgumentTypes();
        Type[] actual = lambda.signature().getArgumentTypes();
        lambda.callBody(code, () -> {
            for (int i = 0; i < captures; i++) {
                Type held = Conversions.erased(lambda.captured().get(i));
                code.loadThis();
                code.getField(type, field(i, held), held);
                Conversions.convert(code, held, parameters.get(i));
            }
            for (int i = 0; i < declared.length; i++) {
                code.loadArg(i);
                Conversions.convert(code, declared[i], actual[i]);
                Conversions.convert(code, actual[i], parameters.get(captures + i));
            }
        });
        Conversions.convert(code, lambda.bodyResult(), method.getReturnType());
        code.returnValue();
    }

    private Method factory(int number) {
        return new Method(
                "lambda" + number, implemented, lambdas.get(number).captured().toArray(Type[]::new));
    }

    private static Method constructor(Lambda lambda) {
        List<Type> parameters = new ArrayList<>(List.of(Type.INT_TYPE));
        lambda.captured().forEach(captured -> parameters.add(Conversions.erased(captured)));
        return new Method(CONSTRUCTOR, Type.VOID_TYPE, parameters.toArray(Type[]::new));
    }

    private static String field(int position, Type held) {
        return "captured" + position + (Conversions.isReference(held) ? "" : held.getDescriptor());
    }
}
