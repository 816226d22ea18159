package dev.asterism.storage.type;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A type whose values are labels in a declared order. A vector holds a label's <em>rank</em>: the digits of a fraction
 * between 0 and 1, without last zeros, so that the order of bytes is that of the labels. There is always room for another
 * rank between two, so adding or renaming a label changes no stored value.
 */
public final class EnumType implements DataType {
    /** As in PostgreSQL. */
    private static final int MAX_LABEL_BYTES = 63;

    private static final long serialVersionUID = 1;

    /** A label and the digits of its rank. It is the boxed form of a value. */
    public record Label(String text, String rank) implements Serializable {}

    private final long id;
    private final String name;
    private final ArrayList<Label> labels;
    private final HashMap<String, Label> byText = new HashMap<>();
    private final HashMap<String, Label> byRank = new HashMap<>();

    /** The labels are in order. The id is the type's in the catalog. */
    public EnumType(long id, String name, List<Label> labels) {
        this.id = id;
        this.name = name;
        this.labels = new ArrayList<>(labels);
        for (Label label : labels) {
            if (label.text().getBytes(StandardCharsets.UTF_8).length > MAX_LABEL_BYTES) {
                throw new AsterismException(
                        SqlState.INVALID_NAME,
                        "a label of an enum may have at most %d bytes".formatted(MAX_LABEL_BYTES));
            }
            if (byText.put(label.text(), label) != null) {
                throw new AsterismException(
                        SqlState.DUPLICATE_OBJECT,
                        "enum %s already has the label %s".formatted(name, quote(label.text())));
            }
            byRank.put(label.rank(), label);
        }
    }

    /** A new type, whose ranks are evenly spaced and leave room at the end. */
    public static EnumType of(long id, String name, List<String> texts) {
        int digits = Integer.toString(2 * texts.size()).length();
        List<Label> labels = new ArrayList<>();
        for (String text : texts) {
            labels.add(new Label(text, rank(BigDecimal.valueOf(labels.size() + 1L, digits))));
        }
        return new EnumType(id, name, labels);
    }

    public long id() {
        return id;
    }

    public String name() {
        return name;
    }

    public List<Label> labels() {
        return Collections.unmodifiableList(labels);
    }

    /** Whether no rank is longer than a label may be, so that a block's bounds hold each whole. */
    public boolean hasShortRanks() {
        return labels.stream().allMatch(label -> label.rank().length() <= MAX_LABEL_BYTES);
    }

    public boolean has(String text) {
        return byText.containsKey(text);
    }

    /** Fails with {@code 22P02} for text that is no label. */
    public Label label(String text) {
        Label label = byText.get(text);
        if (label == null) {
            throw noLabel(SqlState.INVALID_TEXT_REPRESENTATION, text);
        }
        return label;
    }

    public Label labelOfRank(String rank) {
        return Objects.requireNonNull(byRank.get(rank), "a rank that is no label's");
    }

    /** A type with this in the place of any other version of it, also as an array's element. */
    public DataType inPlaceOfOlder(DataType type) {
        if (!(ArrayType.elementOf(type) instanceof EnumType older) || older.id != id) {
            return type;
        }
        return type instanceof ArrayType ? new ArrayType(this) : this;
    }

    /** A label's place, from 0. Fails with {@code 22023} if there is none. */
    public int placeOf(String text) {
        if (!has(text)) {
            throw noLabel(SqlState.INVALID_PARAMETER_VALUE, text);
        }
        return labels.indexOf(label(text));
    }

    /** This type with a new label, which takes a place from 0. */
    public EnumType withLabel(int place, String text) {
        BigDecimal below = place == 0 ? BigDecimal.ZERO : fraction(place - 1);
        BigDecimal above = place == labels.size() ? BigDecimal.ONE : fraction(place);
        BigDecimal step = below.ulp();
        while (below.add(step).compareTo(above) >= 0) {
            step = step.movePointLeft(1);
        }
        List<Label> longer = new ArrayList<>(labels);
        longer.add(place, new Label(text, rank(below.add(step))));
        return new EnumType(id, name, longer);
    }

    public EnumType withLabelRenamed(String from, String to) {
        List<Label> renamed = new ArrayList<>(labels);
        renamed.set(placeOf(from), new Label(to, label(from).rank()));
        return new EnumType(id, name, renamed);
    }

    public EnumType withName(String other) {
        return new EnumType(id, other, labels);
    }

    private BigDecimal fraction(int place) {
        return new BigDecimal("0." + labels.get(place).rank());
    }

    private static String rank(BigDecimal fraction) {
        return fraction.stripTrailingZeros().toPlainString().substring("0.".length());
    }

    private AsterismException noLabel(SqlState state, String text) {
        return new AsterismException(state, "%s is not a label of enum %s".formatted(quote(text), name));
    }

    private static String quote(String text) {
        return "\"%.70s\"".formatted(text).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
    }

    @Override
    public TypeKind kind() {
        return TypeKind.ENUM;
    }

    @Override
    public int precision() {
        return 0;
    }

    @Override
    public int scale() {
        return 0;
    }

    @Override
    public Layout layout() {
        return Layout.BYTES;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EnumType that && id == that.id && name.equals(that.name) && labels.equals(that.labels);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }

    @Override
    public String toString() {
        return name;
    }
}
