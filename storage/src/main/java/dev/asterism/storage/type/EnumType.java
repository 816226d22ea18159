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

    /** A label and the digits of its rank. */
    public record Label(String text, String rank) implements Serializable {}

    private final long id;
    private final String name;
    private final ArrayList<Label> labels;
    private final HashMap<String, String> rankOfText = new HashMap<>();
    private final HashMap<String, String> textOfRank = new HashMap<>();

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
            if (rankOfText.put(label.text(), label.rank()) != null) {
                throw new AsterismException(
                        SqlState.DUPLICATE_OBJECT,
                        "enum %s already has the label %s".formatted(name, quote(label.text())));
            }
            textOfRank.put(label.rank(), label.text());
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

    public boolean has(String text) {
        return rankOfText.containsKey(text);
    }

    /** Fails with {@code 22P02} for text that is no label. */
    public String rankOf(String text) {
        String rank = rankOfText.get(text);
        if (rank == null) {
            throw noLabel(SqlState.INVALID_TEXT_REPRESENTATION, text);
        }
        return rank;
    }

    public String textOf(String rank) {
        return Objects.requireNonNull(textOfRank.get(rank), "a rank that is no label's");
    }

    /** A label's place, from 0. Fails with {@code 22023} if there is none. */
    public int placeOf(String text) {
        if (!has(text)) {
            throw noLabel(SqlState.INVALID_PARAMETER_VALUE, text);
        }
        return labels.indexOf(new Label(text, rankOf(text)));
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
        renamed.set(placeOf(from), new Label(to, rankOf(from)));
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
