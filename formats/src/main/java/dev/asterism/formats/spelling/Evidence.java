package dev.asterism.formats.spelling;

import dev.asterism.storage.type.DataType;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The conventions that the profiles of a file's columns bear out. A column's own values count first, then those of the
 * other columns of its kind.
 */
public final class Evidence implements Conventions {
    /** For a format that has none, so that no custom tells the decimal mark. */
    public static final char NO_DELIMITER = ';';

    private final List<ColumnProfile> profiles;
    private final Set<DecimalMark> marksOfFile = EnumSet.noneOf(DecimalMark.class);
    private final Set<DateOrder> ordersOfFile = EnumSet.of(DateOrder.DMY, DateOrder.MDY, DateOrder.YMD);
    private final Set<String> nullMarkers = new HashSet<>();
    private final char delimiter;
    private final boolean complete;

    /**
     * Weighs the columns that are not text.
     *
     * @param complete whether the profiles cover every row, so that custom may settle what they leave open
     */
    public Evidence(List<ColumnProfile> profiles, List<DataType> types, char delimiter, boolean complete) {
        this.profiles = profiles;
        this.delimiter = delimiter;
        this.complete = complete;
        for (int column = 0; column < types.size(); column++) {
            DataType type = types.get(column);
            ColumnProfile profile = profiles.get(column);
            if (type.kind().isNumeric()) {
                marksOfFile.add(ownMark(profile));
            } else if (!Spellings.hasEmptyValue(type)) {
                ordersOfFile.retainAll(profile.dates.orders);
            }
            if (!Spellings.hasEmptyValue(type)) {
                nullMarkers.addAll(profile.nullMarkers);
            }
        }
        marksOfFile.remove(DecimalMark.UNKNOWN);
    }

    /** The mark that most of the telling values have; the others are then bad values. */
    static DecimalMark ownMark(ColumnProfile profile) {
        long points = profile.numbers(DecimalMark.POINT).exclusive;
        long commas = profile.numbers(DecimalMark.COMMA).exclusive;
        if (points == 0 && commas == 0) {
            return DecimalMark.UNKNOWN;
        }
        return points >= commas ? DecimalMark.POINT : DecimalMark.COMMA;
    }

    @Override
    public DecimalMark decimalMark(int column) {
        ColumnProfile profile = profiles.get(column);
        DecimalMark own = ownMark(profile);
        if (own != DecimalMark.UNKNOWN) {
            return own;
        }
        if (marksOfFile.size() == 1) {
            return marksOfFile.iterator().next();
        }
        // Those who write decimal commas separate fields with something else, most often semicolons.
        boolean customary = profile.ambiguousNumber == null
                || delimiter == ','
                || (delimiter != ';' && !profile.ambiguousComma && marksOfFile.isEmpty());
        return complete && customary ? DecimalMark.POINT : DecimalMark.UNKNOWN;
    }

    @Override
    public DateOrder dateOrder(int column) {
        DateProfile dates = profiles.get(column).dates;
        if (dates.orders.size() == 1) {
            return dates.orders.iterator().next();
        }
        if (ordersOfFile.size() == 1) {
            return ordersOfFile.iterator().next();
        }
        return complete && dates.dotted && dates.orders.contains(DateOrder.DMY) ? DateOrder.DMY : DateOrder.UNKNOWN;
    }

    @Override
    public boolean marksNull(String marker) {
        return nullMarkers.contains(marker);
    }
}
