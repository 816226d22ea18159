package dev.asterism.packaging;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/** Code of each kind that the linker meets. Every sample gives values that must be the same once it is linked. */
public final class Samples {
    private Samples() {}

    /** Conversions between an interface's types and those of the method that implements it. */
    public static final class Adapted implements Supplier<List<Object>> {
        @Override
        public List<Object> get() {
            ToIntFunction<Character> fromCharacter = Math::abs;
            ToLongFunction<Integer> widened = Integer::intValue;
            IntToDoubleFunction widenedArgument = Math::sqrt;
            Function<Byte, Object> boxed = Long::toHexString;
            IntFunction<Comparable<?>> fromPrimitive = Integer::bitCount;
            BiFunction<String, Integer, Character> virtual = String::charAt;
            Function<List<String>, Boolean> ofInterface = List::isEmpty;
            IntFunction<StringBuilder> constructor = StringBuilder::new;
            IntFunction<long[]> array = long[]::new;
            List<String> added = new ArrayList<>();
            Consumer<String> dropsResult = added::add;
            dropsResult.accept("a");
            Consumer<Long> dropsLong = new AtomicLong()::addAndGet;
            dropsLong.accept(1L);
            return List.of(
                    fromCharacter.applyAsInt('a'),
                    widened.applyAsLong(-3),
                    widenedArgument.applyAsDouble(2),
                    boxed.apply((byte) -1),
                    fromPrimitive.apply(7),
                    virtual.apply("xyz", 1),
                    ofInterface.apply(added),
                    constructor.apply(9).capacity(),
                    array.apply(3).length);
        }
    }

    public static class Captured implements Supplier<List<Object>> {
        private int calls;

        private Captured(int calls) {
            this.calls = calls;
        }

        public Captured() {}

        private int next() {
            return ++calls;
        }

        final Supplier<Object> named() {
            return () -> "parent " + calls;
        }

        private static Supplier<Object> constant() {
            return () -> 1;
        }

        @Override
        public List<Object> get() {
            Supplier<Object> ofPrivate = this::next;
            Function<Integer, Captured> ofPrivateConstructor = Captured::new;
            List<Object> results = new ArrayList<>(List.of(
                    ofPrivate.get(),
                    ofPrivateConstructor.apply(5).next(),
                    new Child().named().get(),
                    new Child().own().get(),
                    constant().equals(constant())));
            for (long value : new long[] {Long.MIN_VALUE, 4}) {
                double half = value / 2.0;
                boolean even = value % 4 == 0;
                String text = "v";
                Supplier<Object> mixed = () -> text + value + half + even + next();
                LongSupplier single = () -> value;
                results.addAll(List.of(mixed.get(), single.getAsLong()));
            }
            return results;
        }
    }

    static final class Child extends Captured {
        Supplier<Object> own() {
            Function<Child, Integer> ofNestmate = child -> ((Captured) child).next();
            Supplier<Supplier<Object>> ofSuper = super::named;
            return () -> ofNestmate.apply(this) + " " + ofSuper.get().get();
        }
    }

    interface Step {
        Step TWICE = value -> 2 * value;

        int apply(int value);

        default Step then(Step next) {
            return value -> next.apply(apply(value));
        }

        default Supplier<Object> described() {
            return () -> "1 gives " + apply(1);
        }
    }

    /** Lambdas that the JVM must go on making. */
    public static final class Unlinked implements Supplier<List<Object>> {
        @Override
        public List<Object> get() {
            Step plusOne = value -> value + 1;
            Supplier<String> serializable = (Supplier<String> & Serializable) () -> "s";
            return List.of(plusOne.then(Step.TWICE).described().get(), serializable.get());
        }
    }

    record Everything(boolean z, byte b, char c, short s, int i, long l, float f, double d, String text) {}

    record Nothing() {}

    public static final class Records implements Supplier<List<Object>> {
        @Override
        public List<Object> get() {
            List<Object> records = Arrays.asList(
                    null,
                    new Nothing(),
                    new Nothing(),
                    new Everything(true, (byte) -1, 'c', (short) -2, 3, 1L << 40, Float.NaN, 0.0, null),
                    new Everything(true, (byte) -1, 'c', (short) -2, 3, 1L << 40, Float.NaN, 0.0, null),
                    new Everything(true, (byte) -1, 'c', (short) -2, 3, 1L << 40, Float.NaN, -0.0, null),
                    new Everything(true, (byte) -1, 'c', (short) -2, 3, 1L << 40, Float.NaN, 0.0, "t"));
            List<Object> results = new ArrayList<>();
            for (Object record : records.subList(1, records.size())) {
                results.addAll(List.of(record.toString(), record.hashCode()));
                records.forEach(other -> results.add(record.equals(other)));
            }
            return results;
        }
    }

    public static final class Joined implements Supplier<List<Object>> {
        @Override
        public List<Object> get() {
            return List.of(join((byte) -1, (short) 2, 'c', 1.5f, null, List.of(1)), "\1" + hashCode() % 1 + "\2 end");
        }

        private static String join(byte b, short s, char c, float f, String absent, Object list) {
            return "" + b + s + "-" + c + f + absent + list;
        }
    }
}
