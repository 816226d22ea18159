package dev.asterism.formats.parquet;

import dev.asterism.formats.parquet.ParquetColumn.Form;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;
import org.jspecify.annotations.Nullable;

/** The columns of a file, and the SQL type of each. */
final class ParquetSchema {
    private static final int INT96_BYTES = 12;
    private static final int UUID_BYTES = 16;
    private static final int UNSIGNED_LONG_DIGITS = 20;

    /** Of a decimal, as in a PostgreSQL column. */
    static final int MOST_DIGITS = 1000;

    private static final int DEEPEST = 200;

    private record Meaning(DataType type, Form form, int scale) {
        Meaning(DataType type, Form form) {
            this(type, form, 0);
        }

        Meaning(DataType type) {
            this(type, Form.PLAIN);
        }
    }

    /** An element with those below it. Its leaves are the column chunks from {@code chunk} on. */
    record Node(SchemaElement element, int chunk, List<Node> children) {
        boolean isLeaf() {
            return element.isSetType() && children.isEmpty();
        }

        boolean isRepeated() {
            return element.repetition_type == FieldRepetitionType.REPEATED;
        }
    }

    private final List<Node> fields;
    private final @Nullable LegacyCalendar calendar;
    private final @Nullable LegacyCalendar int96Calendar;
    private int chunkCount;

    ParquetSchema(Footer footer, ZoneId zone) throws IOException {
        Iterator<SchemaElement> elements = footer.schema().iterator();
        this.fields = tree(elements, 0).children();
        Metadata.require(!fields.isEmpty(), "it has no columns");
        Metadata.require(!elements.hasNext(), "its schema is not a tree");
        this.calendar = LegacyCalendar.of(footer.properties(), false, zone);
        this.int96Calendar = LegacyCalendar.of(footer.properties(), true, zone);
    }

    /** The elements are written depth first. */
    private Node tree(Iterator<SchemaElement> elements, int depth) throws IOException {
        Metadata.require(elements.hasNext() && depth <= DEEPEST, "its schema is not a tree, or is too deep");
        SchemaElement element = elements.next();
        Metadata.require(element.num_children >= 0, "its schema is not a tree");
        Node node = new Node(element, chunkCount, new ArrayList<>());
        for (int child = 0; child < element.num_children; child++) {
            node.children().add(tree(elements, depth + 1));
        }
        chunkCount += node.isLeaf() ? 1 : 0;
        return node;
    }

    int chunkCount() {
        return chunkCount;
    }

    List<String> names() {
        return fields.stream().map(field -> field.element().name).toList();
    }

    /** With {@code binaryIsText}, binary that has nothing to say whether it is text is taken for text. */
    ParquetField field(int field, boolean binaryIsText) {
        Node node = fields.get(field);
        return node.isLeaf() && !node.isRepeated()
                ? leaf(node, ParquetColumn.Levels.TOP.at(node.element()), binaryIsText)
                : NestedField.of(node, (inner, levels) -> leaf(inner, levels, binaryIsText));
    }

    private ParquetField leaf(Node node, ParquetColumn.Levels levels, boolean binaryIsText) {
        SchemaElement element = node.element();
        int width = switch (element.type) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> INT96_BYTES;
            case FIXED_LEN_BYTE_ARRAY -> element.type_length;
        };
        Meaning meaning = meaning(element, logicalType(element));
        if (meaning == null || (element.type == Type.FIXED_LEN_BYTE_ARRAY && width <= 0)) {
            return new ParquetField.Unreadable(element.name, element.type + " as " + logicalType(element));
        }
        DataType type = binaryIsText && meaning.type().equals(DataType.VARBINARY) ? DataType.VARCHAR : meaning.type();
        // Spark never wrote timestamps without a zone in the old calendar.
        boolean dated = type.kind() == TypeKind.DATE || type.kind() == TypeKind.TIMESTAMP_TZ;
        return new ParquetColumn(
                element.name,
                node.chunk(),
                element.type,
                width,
                levels,
                type,
                meaning.form(),
                meaning.scale(),
                !dated ? null : element.type == Type.INT96 ? int96Calendar : calendar);
    }

    /** Older files have only converted types. */
    private static LogicalType logicalType(SchemaElement element) {
        if (element.isSetLogicalType() && element.logicalType.isSet()) {
            return element.logicalType;
        }
        if (!element.isSetConverted_type()) {
            return new LogicalType();
        }
        TimeUnit millis = TimeUnit.MILLIS(new MilliSeconds());
        TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
        return switch (element.converted_type) {
            case UTF8, ENUM -> LogicalType.STRING(new StringType());
            case JSON -> LogicalType.JSON(new JsonType());
            case DECIMAL -> LogicalType.DECIMAL(new DecimalType(element.scale, element.precision));
            case DATE -> LogicalType.DATE(new DateType());
            case TIME_MILLIS -> LogicalType.TIME(new TimeType(false, millis));
            case TIME_MICROS -> LogicalType.TIME(new TimeType(false, micros));
            case TIMESTAMP_MILLIS -> LogicalType.TIMESTAMP(new TimestampType(true, millis));
            case TIMESTAMP_MICROS -> LogicalType.TIMESTAMP(new TimestampType(true, micros));
            case INT_8, INT_16, INT_32, INT_64, UINT_8, UINT_16, UINT_32, UINT_64 -> {
                String name = element.converted_type.name();
                yield LogicalType.INTEGER(
                        new IntType(Byte.parseByte(name.substring(name.indexOf('_') + 1)), !name.startsWith("U")));
            }
            default -> new LogicalType();
        };
    }

    private static @Nullable Meaning meaning(SchemaElement element, LogicalType logical) {
        Type physical = element.type;
        boolean integer = physical == Type.INT32 || physical == Type.INT64;
        boolean bytes = physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY;
        int fixed = physical == Type.FIXED_LEN_BYTE_ARRAY ? element.type_length : 0;
        if (logical.isSetUNKNOWN()) {
            return new Meaning(DataType.NULL);
        } else if (logical.isSetDECIMAL()) {
            DecimalType decimal = logical.getDECIMAL();
            if (decimal.precision < 1 || decimal.scale < 0 || decimal.scale > decimal.precision) {
                return null;
            } else if (decimal.precision > DataType.MAX_PRECISION) {
                return bytes && decimal.precision <= MOST_DIGITS
                        ? new Meaning(DataType.NUMERIC, Form.PLAIN, decimal.scale)
                        : null;
            }
            return integer || bytes ? new Meaning(DataType.decimal(decimal.precision, decimal.scale)) : null;
        } else if (logical.isSetSTRING() || logical.isSetENUM()) {
            return bytes ? new Meaning(DataType.VARCHAR) : null;
        } else if (logical.isSetJSON()) {
            return bytes ? new Meaning(DataType.JSON) : null;
        } else if (logical.isSetDATE()) {
            return physical == Type.INT32 ? new Meaning(DataType.DATE) : null;
        } else if (logical.isSetTIME()) {
            return integer ? timed(DataType.TIME, logical.getTIME().unit) : null;
        } else if (logical.isSetTIMESTAMP() && physical != Type.INT96) {
            TimestampType stamp = logical.getTIMESTAMP();
            return integer
                    ? timed(stamp.isAdjustedToUTC ? DataType.TIMESTAMP_TZ : DataType.TIMESTAMP, stamp.unit)
                    : null;
        } else if (logical.isSetINTEGER()) {
            return integer ? integer(logical.getINTEGER(), physical) : null;
        } else if (logical.isSetUUID()) {
            return fixed == UUID_BYTES ? new Meaning(DataType.UUID) : null;
        } else if (logical.isSetFLOAT16()) {
            return fixed == Short.BYTES ? new Meaning(DataType.REAL) : null;
        } else if (element.converted_type == ConvertedType.INTERVAL) {
            return fixed == 3 * Integer.BYTES ? new Meaning(DataType.INTERVAL) : null;
        }
        return switch (physical) {
            case BOOLEAN -> new Meaning(DataType.BOOLEAN);
            case INT32 -> new Meaning(DataType.INTEGER);
            case INT64 -> new Meaning(DataType.BIGINT);
            case INT96 -> new Meaning(DataType.TIMESTAMP_TZ);
            case FLOAT -> new Meaning(DataType.REAL);
            case DOUBLE -> new Meaning(DataType.DOUBLE);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> new Meaning(DataType.VARBINARY);
        };
    }

    private static @Nullable Meaning timed(DataType type, TimeUnit unit) {
        if (unit.isSetMICROS()) {
            return new Meaning(type);
        }
        return unit.isSet() ? new Meaning(type, unit.isSetMILLIS() ? Form.MILLISECONDS : Form.NANOSECONDS) : null;
    }

    /** An unsigned type becomes the next wider one. */
    private static Meaning integer(IntType integer, Type physical) {
        if (physical == Type.INT64) {
            return integer.isSigned
                    ? new Meaning(DataType.BIGINT)
                    : new Meaning(DataType.decimal(UNSIGNED_LONG_DIGITS, 0), Form.UNSIGNED);
        }
        return switch (integer.bitWidth) {
            case Byte.SIZE -> new Meaning(integer.isSigned ? DataType.TINYINT : DataType.SMALLINT);
            case Short.SIZE -> new Meaning(integer.isSigned ? DataType.SMALLINT : DataType.INTEGER);
            default -> integer.isSigned ? new Meaning(DataType.INTEGER) : new Meaning(DataType.BIGINT, Form.UNSIGNED);
        };
    }

    /** How a column is written. */
    static SchemaElement element(String name, DataType type) {
        SchemaElement element = new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
        TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
        return switch (type.kind()) {
            case BOOLEAN -> element.setType(Type.BOOLEAN);
            case TINYINT ->
                element.setType(Type.INT32)
                        .setConverted_type(ConvertedType.INT_8)
                        .setLogicalType(LogicalType.INTEGER(new IntType((byte) Byte.SIZE, true)));
            case SMALLINT ->
                element.setType(Type.INT32)
                        .setConverted_type(ConvertedType.INT_16)
                        .setLogicalType(LogicalType.INTEGER(new IntType((byte) Short.SIZE, true)));
            case INTEGER, NULL -> element.setType(Type.INT32);
            case BIGINT -> element.setType(Type.INT64);
            case REAL -> element.setType(Type.FLOAT);
            case DOUBLE -> element.setType(Type.DOUBLE);
            case DECIMAL ->
                (type.layout() == Layout.LONG
                                ? element.setType(type.precision() < 10 ? Type.INT32 : Type.INT64)
                                : element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(2 * Long.BYTES))
                        .setConverted_type(ConvertedType.DECIMAL)
                        .setPrecision(type.precision())
                        .setScale(type.scale())
                        .setLogicalType(LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())));
            case ROW ->
                throw new AsterismException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "writing the row in column %s to Parquet is not supported; select its fields, or use to_json"
                                .formatted(ValueParser.quote(name)));
            case JSON, JSONB ->
                element.setType(Type.BYTE_ARRAY)
                        .setConverted_type(ConvertedType.JSON)
                        .setLogicalType(LogicalType.JSON(new JsonType()));
            // Parquet's own intervals have no sign and no microseconds.
            case CHAR, VARCHAR, ENUM, INTERVAL ->
                element.setType(Type.BYTE_ARRAY)
                        .setConverted_type(ConvertedType.UTF8)
                        .setLogicalType(LogicalType.STRING(new StringType()));
            case VARBINARY -> element.setType(Type.BYTE_ARRAY);
            case DATE ->
                element.setType(Type.INT32)
                        .setConverted_type(ConvertedType.DATE)
                        .setLogicalType(LogicalType.DATE(new DateType()));
            case TIME -> element.setType(Type.INT64).setLogicalType(LogicalType.TIME(new TimeType(false, micros)));
            case TIMESTAMP, TIMESTAMP_TZ ->
                element.setType(Type.INT64)
                        .setConverted_type(ConvertedType.TIMESTAMP_MICROS)
                        .setLogicalType(
                                LogicalType.TIMESTAMP(new TimestampType(type.kind() == TypeKind.TIMESTAMP_TZ, micros)));
            case UUID ->
                element.setType(Type.FIXED_LEN_BYTE_ARRAY)
                        .setType_length(UUID_BYTES)
                        .setLogicalType(LogicalType.UUID(new UUIDType()));
            case NUMERIC, ARRAY -> throw new IllegalArgumentException(type + " is stored as another type");
        };
    }
}
