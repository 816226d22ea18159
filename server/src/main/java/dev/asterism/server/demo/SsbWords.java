package dev.asterism.server.demo;

import java.util.List;
import java.util.Set;

/** The value lists that the Star Schema Benchmark inherits from TPC-H. */
final class SsbWords {
    record Nation(String name, String region) {}

    /** In the order of their telephone codes. */
    static final List<Nation> NATIONS = words("""
                    ALGERIA:AFRICA, ARGENTINA:AMERICA, BRAZIL:AMERICA, CANADA:AMERICA, EGYPT:MIDDLE EAST,
                    ETHIOPIA:AFRICA, FRANCE:EUROPE, GERMANY:EUROPE, INDIA:ASIA, INDONESIA:ASIA, IRAN:MIDDLE EAST,
                    IRAQ:MIDDLE EAST, JAPAN:ASIA, JORDAN:MIDDLE EAST, KENYA:AFRICA, MOROCCO:AFRICA, MOZAMBIQUE:AFRICA,
                    PERU:AMERICA, CHINA:ASIA, ROMANIA:EUROPE, SAUDI ARABIA:MIDDLE EAST, VIETNAM:ASIA, RUSSIA:EUROPE,
                    UNITED KINGDOM:EUROPE, UNITED STATES:AMERICA""").stream()
            .map(pair -> pair.split(":", 2))
            .map(pair -> new Nation(pair[0], pair[1]))
            .toList();

    static final List<String> COLORS = words("""
            almond, antique, aquamarine, azure, beige, bisque, black, blanched, blue, blush, brown, burlywood,
            burnished, chartreuse, chiffon, chocolate, coral, cornflower, cornsilk, cream, cyan, dark, deep, dim,
            dodger, drab, firebrick, floral, forest, frosted, gainsboro, ghost, goldenrod, green, grey, honeydew, hot,
            indian, ivory, khaki, lace, lavender, lawn, lemon, light, lime, linen, magenta, maroon, medium, metallic,
            midnight, mint, misty, moccasin, navajo, navy, olive, orange, orchid, pale, papaya, peach, peru, pink,
            plum, powder, puff, purple, red, rose, rosy, royal, saddle, salmon, sandy, seashell, sienna, sky, slate,
            smoke, snow, spring, steel, tan, thistle, tomato, turquoise, violet, wheat, white, yellow""");

    static final List<String> SEGMENTS = words("AUTOMOBILE, BUILDING, FURNITURE, MACHINERY, HOUSEHOLD");
    static final List<String> GRADES = words("STANDARD, SMALL, MEDIUM, LARGE, ECONOMY, PROMO");
    static final List<String> FINISHES = words("ANODIZED, BURNISHED, PLATED, POLISHED, BRUSHED");
    static final List<String> METALS = words("TIN, NICKEL, BRASS, STEEL, COPPER");
    static final List<String> CONTAINER_SIZES = words("SM, LG, MED, JUMBO, WRAP");
    static final List<String> CONTAINERS = words("CASE, BOX, BAG, JAR, PKG, PACK, CAN, DRUM");
    static final List<String> PRIORITIES = words("1-URGENT, 2-HIGH, 3-MEDIUM, 4-NOT SPECIFIED, 5-LOW");
    static final List<String> SHIP_MODES = words("REG AIR, AIR, RAIL, SHIP, TRUCK, MAIL, FOB");

    /** By month, from January. */
    static final List<String> SEASONS =
            words("Winter, Winter, Winter, Spring, Summer, Summer, Summer, Summer, Fall, Fall, Christmas, Christmas");

    /** Each as its month times 100 plus its day. */
    static final Set<Integer> HOLIDAYS = Set.of(101, 220, 420, 520, 720, 820, 920, 1020, 1120, 1224);

    private SsbWords() {}

    private static List<String> words(String list) {
        return List.of(list.split(",\\s+"));
    }
}
