package dev.asterism.storage.text;

import java.time.ZoneId;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The abbreviations of time zones, with the meanings that PostgreSQL gives them by default. */
final class ZoneAbbreviations {
    /** Each line has a zone, then its abbreviations. One whose offset has changed over the years stands for a region. */
    private static final String TABLE = """
            -10:00 hst taht
            -09:30 mart
            -09:00 akst gamt
            -08:00 akdt pst
            -07:00 mst pdt
            -06:00 cst galt mdt
            -05:00 act cdt cot est pet
            -04:00 amt ast bot edt
            -03:30 nft nst
            -03:00 adt bra brt clst gft pmst pyst uyt wgt
            -02:30 ndt
            -02:00 brst fnt pmdt uyst wgst
            -01:00 azot egt fnst
            +00:00 azost egst gmt uct ut utc wet z zulu
            +01:00 bst cet met mez wat wetdst
            +02:00 bdst cest cetdst eet ist mest mesz metdst sast
            +03:00 eat eest eetdst fet idt msk
            +03:30 irt
            +04:00 msd mut ret sct
            +04:30 aft
            +05:00 must mvt pkt tft tjt uzt
            +05:45 npt
            +06:00 almt bdt btt kgst pkst uzst xjt yekst
            +06:30 mmt
            +07:00 almst cxt ict wast
            +08:00 awst bnt bort cct hkt myt pht wadt
            +08:45 acwst
            +09:00 awsst jayt jst kst pwt ulast wdt
            +09:30 acst cast
            +10:00 aest chut ddut kdt ligt mpt pgt trut yapt
            +10:30 acdt acsst cadt lhst sadt
            +11:00 aedt aesst pont vut
            +12:00 fjt gilt mht nzst nzt tvt wakt wft
            +12:45 chast
            +13:00 fjst nzdt tot
            +13:45 chadt
            America/Argentina/Buenos_Aires arst art
            America/Asuncion pyt
            America/Caracas vet
            America/Guyana gyt
            America/Santiago clt
            Antarctica/Davis davt
            Antarctica/Mawson mawt
            Asia/Anadyr anast anat
            Asia/Ashgabat tmt
            Asia/Baku azst azt
            Asia/Bishkek kgt
            Asia/Colombo lkt
            Asia/Irkutsk irkst irkt
            Asia/Kamchatka petst pett
            Asia/Krasnoyarsk krast krat
            Asia/Magadan magst magt
            Asia/Novosibirsk novst novt
            Asia/Omsk omsst omst
            Asia/Singapore sgt
            Asia/Tbilisi gest get
            Asia/Ulaanbaatar ulat
            Asia/Vladivostok vlast vlat
            Asia/Yakutsk yakst yakt
            Asia/Yekaterinburg yekt
            Asia/Yerevan amst
            Atlantic/Stanley fkst fkt
            Australia/Lord_Howe lhdt
            Europe/Volgograd volt
            Indian/Chagos iot
            Pacific/Easter easst east
            Pacific/Fakaofo tkt
            Pacific/Kiritimati lint
            Pacific/Kosrae kost
            Pacific/Niue nut
            Pacific/Rarotonga ckt
            """;

    private static final Map<String, String> ZONES = TABLE.lines()
            .map(line -> line.split(" ", -1))
            .flatMap(words -> Arrays.stream(words).skip(1).map(name -> Map.entry(name, words[0])))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private ZoneAbbreviations() {}

    /** The name is in lower case. */
    static @Nullable ZoneId find(String name) {
        String zone = ZONES.get(name);
        return zone == null ? null : ZoneId.of(zone);
    }
}
