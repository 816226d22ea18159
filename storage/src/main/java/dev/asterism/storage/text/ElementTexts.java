package dev.asterism.storage.text;

import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.RowType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.ArrayColumn;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.RowColumn;
import dev.asterism.storage.vector.VectorBuilder;
import dev.asterism.text.ArrayText;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The texts of what arrays and rows hold, and so of arrays and rows themselves. */
public final class ElementTexts {
    private ElementTexts() {}

    /** The text of each element of one array, which is not NULL. */
    public static List<@Nullable String> of(ArrayType type, FlatVector arrays, int row, ZoneId zone) {
        FlatVector elements = ArrayColumn.elementsOf(type, arrays, row);
        List<@Nullable String> texts = new ArrayList<>(elements.size());
        for (int i = 0; i < elements.size(); i++) {
            texts.add(text(type.element(), elements, i, zone));
        }
        return texts;
    }

    /** Appends the array that a text spells, or fails and appends nothing. */
    static void parse(ArrayType type, byte[] utf8, int from, int to, ZoneId zone, VectorBuilder out) {
        Utf8.validate(utf8, from, to);
        List<@Nullable String> texts;
        try {
            texts = ArrayText.parse(new String(utf8, from, to - from, StandardCharsets.UTF_8));
        } catch (ArrayText.Unreadable unreadable) {
            throw switch (unreadable.fault()) {
                case MALFORMED -> new TextCursor(utf8, from, to, type).malformed();
                case SEVERAL_DIMENSIONS -> ArrayType.severalDimensions();
                case OTHER_LOWER_BOUND -> ArrayType.otherLowerBound();
            };
        }
        ValueParser parser = ValueParser.of(type.element(), zone);
        VectorBuilder elements = new VectorBuilder(type.element().layout(), texts.size());
        for (String text : texts) {
            if (text == null) {
                elements.appendNull();
            } else {
                parser.append(text, elements);
            }
        }
        ArrayColumn.append(type, elements.build(), out);
    }

    static String array(ArrayType type, FlatVector arrays, int row, ZoneId zone) {
        return ArrayText.array(of(type, arrays, row, zone));
    }

    static String row(RowType type, FlatVector rows, int row, ZoneId zone) {
        List<@Nullable String> texts = new ArrayList<>();
        for (FlatVector field : RowColumn.fields(type, rows, row)) {
            texts.add(text(type.fields().get(texts.size()), field, 0, zone));
        }
        return ArrayText.row(texts);
    }

    /** A value as PostgreSQL writes it, there and in {@code COPY}: a boolean is a letter, and a {@code CHAR} is padded. */
    public static @Nullable String text(DataType type, FlatVector values, int row, ZoneId zone) {
        if (values.isNull(row)) {
            return null;
        }
        if (type.kind() == TypeKind.BOOLEAN) {
            return ArrayText.truth(((LongVector) values).values()[row] != 0);
        }
        String text = ValueFormatter.of(type, zone).format(values, row);
        return type.kind() == TypeKind.CHAR
                ? text + " ".repeat(Math.max(0, type.precision() - text.codePointCount(0, text.length())))
                : text;
    }
}
