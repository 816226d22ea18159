package dev.asterism.formats.spelling;

import dev.asterism.formats.file.FileColumn;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Chooses for each column the type that holds all its values with nothing lost. */
public final class TypeInference {
    private final List<ColumnProfile> profiles;
    private final DecimalMark givenMark;
    private final DateOrder givenOrder;
    private final boolean allText;
    private final Evidence evidence;

    public TypeInference(List<ColumnProfile> profiles, char delimiter, ValueOptions options) {
        this.profiles = profiles;
        this.givenMark = options.decimalMark();
        this.givenOrder = options.dateOrder();
        this.allText = options.allText();
        List<DataType> likely = profiles.stream()
                .map(profile -> type(profile, Evidence.ownMark(profile)))
                .toList();
        this.evidence = new Evidence(profiles, likely, delimiter, true);
    }

    public Evidence evidence() {
        return evidence;
    }

    /** The first columns, under these names. Adds notices of how their values will be read. */
    public List<FileColumn> columns(List<String> names, String fileName, List<String> notices) {
        List<FileColumn> columns = new ArrayList<>();
        for (String name : names) {
            int column = columns.size();
            try {
                columns.add(new FileColumn(name, allText ? DataType.VARCHAR : type(column), true));
            } catch (AmbiguousValue ambiguous) {
                throw new AsterismException(
                        ambiguous.state(), "%s, column %s: %s".formatted(fileName, name, ambiguous.getMessage()));
            }
            if (!allText) {
                reasonForText(column).ifPresent(reason -> notices.add(name + " is text, since " + reason));
                notices.addAll(guesses(column));
            }
        }
        return columns;
    }

    private List<String> guesses(int column) {
        ColumnProfile profile = profiles.get(column);
        TypeKind kind = type(column).kind();
        List<String> guesses = new ArrayList<>();
        profile.wordsForNull.stream()
                .filter(word -> !kind.isText() || evidence.marksNull(word))
                .forEach(word -> guesses.add(Notes.wordForNull(word)));
        if (kind.isNumeric()) {
            if (mark(column) == DecimalMark.COMMA && !kind.isInteger()) {
                guesses.add(Notes.DECIMAL_COMMAS);
            }
            if (profile.numbers(mark(column)).grouped) {
                guesses.add(Notes.grouping(mark(column)));
            }
        } else if (!kind.isText() && profile.dates.example != null) {
            guesses.add(Notes.dateOrder(givenOrder == DateOrder.UNKNOWN ? evidence.dateOrder(column) : givenOrder));
            if (profile.dates.shortYears) {
                guesses.add(Notes.SHORT_YEARS);
            }
        }
        return guesses;
    }

    private DecimalMark mark(int column) {
        return givenMark == DecimalMark.UNKNOWN ? evidence.decimalMark(column) : givenMark;
    }

    /** Throws {@link AmbiguousValue} if the type's values could be read in two ways. */
    private DataType type(int column) {
        ColumnProfile profile = profiles.get(column);
        DecimalMark mark = mark(column);
        DataType type = type(profile, mark);
        if (type.kind().isNumeric() && mark == DecimalMark.UNKNOWN && profile.ambiguousNumber != null) {
            throw AmbiguousValue.number(profile.ambiguousNumber);
        }
        String date = profile.dates.example;
        if (date != null
                && !type.kind().isText()
                && givenOrder == DateOrder.UNKNOWN
                && evidence.dateOrder(column) == DateOrder.UNKNOWN) {
            throw AmbiguousValue.date(date, profile.dates.orders.contains(DateOrder.YMD));
        }
        return type;
    }

    private DataType type(ColumnProfile profile, DecimalMark mark) {
        DataType number = profile.numberType(mark);
        if (!number.kind().isText()) {
            return number;
        }
        return (profile.dates.orders.isEmpty() || profile.dates.mayBeCodes) && givenOrder == DateOrder.UNKNOWN
                ? DataType.VARCHAR
                : profile.otherType();
    }

    /** Why a column is text although most of its values are not; empty for other columns. */
    private Optional<String> reasonForText(int column) {
        ColumnProfile profile = profiles.get(column);
        if (!profile.isMostlyTyped() || !type(column).kind().isText()) {
            return Optional.empty();
        }
        if (profile.firstText != null) {
            return Optional.of("it holds " + profile.firstText);
        }
        if (profile.dates.mayBeCodes) {
            return Optional.of(
                    "'%s' may be a code; DATE_ORDER reads such values as dates".formatted(profile.dates.example));
        }
        if (profile.dates.orders.isEmpty()) {
            return Optional.of("some of its dates have the day first and some the month");
        }
        return Optional.of(
                profile.numbers(Evidence.ownMark(profile)).count == profile.values
                        ? "numbers would lose leading zeros, digits or signs"
                        : "its values are of several kinds");
    }
}
