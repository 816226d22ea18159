package dev.asterism.packaging;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Replaces {@code invokedynamic} with ordinary code. The compiler uses that instruction for lambdas, for joining strings
 * and for a record's implicit methods, and the JVM generates classes when each one first runs.
 */
final class Linker {
    /** More would make a method too large for the JIT compiler. */
    private static final int MOST_LAMBDAS_IN_A_CLASS = 100;

    private final Map<String, byte[]> classes;
    private final List<LambdaClass> lambdaClasses = new ArrayList<>();
    private final Map<Group, LambdaClass> filling = new HashMap<>();
    private final Map<String, Boolean> initializers = new HashMap<>();

    /** The lambdas that may share a class. */
    private record Group(String packagePrefix, Type implemented, Method method) {}

    private Linker(Map<String, byte[]> classes) {
        this.classes = classes;
    }

    /** Takes class files by their internal names, such as {@code java/lang/String}, and returns the changed and new ones. */
    static Map<String, byte[]> link(Map<String, byte[]> classes) {
        Linker linker = new Linker(classes);
        Map<String, byte[]> linked = new LinkedHashMap<>();
        classes.forEach((name, file) -> {
            ClassNode host = read(file, 0);
            if (linker.link(host)) {
                ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
                host.accept(out);
                linked.put(name, out.toByteArray());
            }
        });
        linker.lambdaClasses.forEach(lambdas -> linked.put(lambdas.name(), lambdas.toBytes()));
        return linked;
    }

    private boolean link(ClassNode host) {
        // A serialized lambda names its body, which must then stay as it is.
        if (declares(host, "$deserializeLambda$")) {
            return false;
        }
        Map<String, Handle> bodies = openLambdaBodies(host);
        boolean changed = false;
        for (MethodNode method : List.copyOf(host.methods)) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof InvokeDynamicInsnNode site) {
                    changed = true;
                    switch (site.bsm.getOwner()) {
                        case "java/lang/invoke/LambdaMetafactory" -> linkLambda(host, method, site, bodies);
                        case "java/lang/invoke/StringConcatFactory" ->
                            method.instructions.set(site, concatenation(host, site));
                        case "java/lang/runtime/ObjectMethods" -> rewriteRecordMethod(method, site);
                        default -> {}
                    }
                }
            }
        }
        return changed;
    }

    /** Lets the package call the bodies of a class's lambdas. They become static, so that no subclass overrides one. */
    private static Map<String, Handle> openLambdaBodies(ClassNode host) {
        Map<String, Handle> bodies = new HashMap<>();
        for (MethodNode method : host.methods) {
            if (method.name.startsWith("lambda$") && (method.access & ACC_SYNTHETIC) != 0) {
                String before = host.name + method.name + method.desc;
                if ((method.access & ACC_STATIC) == 0) {
                    method.desc = "(L" + host.name + ";" + method.desc.substring(1);
                    method.parameters = null;
                }
                method.access = helperAccess(host);
                bodies.put(before, handle(host, method));
            }
        }
        return bodies;
    }

    private void linkLambda(ClassNode host, MethodNode method, InvokeDynamicInsnNode site, Map<String, Handle> bodies) {
        Handle named = (Handle) site.bsmArgs[1];
        Handle body = bodies.getOrDefault(named.getOwner() + named.getName() + named.getDesc(), named);
        site.bsmArgs[1] = body;
        Type implemented = Type.getReturnType(site.desc);
        if (!site.bsm.getName().equals("metafactory") || mayHaveInitializer(implemented.getInternalName())) {
            return;
        }
        Lambda lambda = new Lambda(List.of(Type.getArgumentTypes(site.desc)), (Type) site.bsmArgs[2], body);
        if (!bodies.containsValue(body) && outermost(body.getOwner()).equals(outermost(host.name))) {
            lambda = throughHost(lambda, host);
        }
        Group group = new Group(
                host.name.substring(0, host.name.lastIndexOf('/') + 1),
                implemented,
                new Method(site.name, ((Type) site.bsmArgs[0]).getDescriptor()));
        method.instructions.set(site, classFor(group, host).add(lambda));
    }

    /**
     * An interface's static fields may hold lambdas of it. A class of those would need the interface initialized first,
     * and the interface that class, so they are left to the JVM. So are those of a library that is not being linked.
     */
    private boolean mayHaveInitializer(String name) {
        Boolean known = initializers.get(name);
        if (known == null) {
            byte[] file = classes.get(name);
            if (file == null) {
                known = !name.startsWith("java/");
            } else {
                ClassNode type = read(file, ClassReader.SKIP_CODE);
                known = declares(type, "<clinit>") || type.interfaces.stream().anyMatch(this::mayHaveInitializer);
            }
            initializers.put(name, known);
        }
        return known;
    }

    /** The method that is referred to may be private, so the class that refers to it makes the call. */
    private static Lambda throughHost(Lambda lambda, ClassNode host) {
        String descriptor = Type.getMethodDescriptor(
                lambda.bodyResult(), lambda.bodyParameters().toArray(Type[]::new));
        MethodNode bridge = addHelper(host, descriptor, code -> lambda.callBody(code, code::loadArgs));
        return new Lambda(lambda.captured(), lambda.signature(), handle(host, bridge));
    }

    /**
     * Sharing a class saves loading one, but the JIT compiler can then no longer tell which lambda a call reaches. So one
     * that takes primitive values, as those in loops over rows do, has a class to itself.
     */
    private LambdaClass classFor(Group group, ClassNode host) {
        if (!Arrays.stream(group.method().getArgumentTypes()).allMatch(Conversions::isReference)) {
            return newClass(host.name + "$$Lambda$", group);
        }
        LambdaClass shared = filling.get(group);
        if (shared == null || shared.size() == MOST_LAMBDAS_IN_A_CLASS) {
            shared = newClass(group.packagePrefix() + "Lambdas$", group);
            filling.put(group, shared);
        }
        return shared;
    }

    private LambdaClass newClass(String prefix, Group group) {
        LambdaClass made = new LambdaClass(prefix + lambdaClasses.size(), group.implemented(), group.method());
        lambdaClasses.add(made);
        return made;
    }

    private static MethodInsnNode concatenation(ClassNode host, InvokeDynamicInsnNode site) {
        MethodNode helper = addHelper(host, site.desc, code -> Concatenation.write(code, site.bsmArgs));
        helper.access = ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC;
        return new MethodInsnNode(INVOKESTATIC, host.name, helper.name, helper.desc, isInterface(host));
    }

    /** The instruction is all that such a method has. */
    private static void rewriteRecordMethod(MethodNode method, InvokeDynamicInsnNode site) {
        method.instructions.clear();
        method.localVariables = null;
        RecordMethods body =
                new RecordMethods(new GeneratorAdapter(method, method.access, method.name, method.desc), site.bsmArgs);
        switch (site.name) {
            case "equals" -> body.writeEquals();
            case "hashCode" -> body.writeHashCode();
            default -> body.writeToString();
        }
    }

    private static MethodNode addHelper(ClassNode host, String descriptor, Consumer<GeneratorAdapter> result) {
        MethodNode helper = new MethodNode(helperAccess(host), "linked$" + host.methods.size(), descriptor, null, null);
        GeneratorAdapter code = new GeneratorAdapter(helper, helper.access, helper.name, descriptor);
        result.accept(code);
        code.returnValue();
        host.methods.add(helper);
        return helper;
    }

    private static int helperAccess(ClassNode host) {
        return ACC_STATIC | ACC_SYNTHETIC | (isInterface(host) ? ACC_PUBLIC : 0);
    }

    private static Handle handle(ClassNode host, MethodNode helper) {
        return new Handle(H_INVOKESTATIC, host.name, helper.name, helper.desc, isInterface(host));
    }

    private static boolean isInterface(ClassNode type) {
        return (type.access & ACC_INTERFACE) != 0;
    }

    private static boolean declares(ClassNode type, String method) {
        return type.methods.stream().anyMatch(declared -> declared.name.equals(method));
    }

    private static String outermost(String name) {
        int nested = name.indexOf('$');
        return nested < 0 ? name : name.substring(0, nested);
    }

    private static ClassNode read(byte[] file, int options) {
        ClassNode type = new ClassNode();
        new ClassReader(file).accept(type, options);
        return type;
    }
}
