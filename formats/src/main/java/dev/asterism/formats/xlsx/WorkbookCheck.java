package dev.asterism.formats.xlsx;

import com.fasterxml.aalto.UncheckedStreamException;
import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.asterism.formats.file.InputFile;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * Reads through a workbook before the library does, which trusts what it is given. A file that would unpack to far too much,
 * or that has an endless row, is refused, and the memory that the library will keep is added up.
 */
final class WorkbookCheck {
    /** Sheets shrink to about a tenth. */
    private static final int MAX_RATIO = 100;

    private static final long ALWAYS_ALLOWED_BYTES = 64 << 20;
    private static final int MAX_ROW_BYTES = 8 << 20;
    private static final int MAX_DEPTH = 200;
    private static final int MAX_COLUMNS = 1 << 14;
    private static final int MAX_VALUE_CHARACTERS = 1 << 16;
    private static final int BYTES_PER_KEPT_ELEMENT = 64;
    private static final Set<String> KEPT_ELEMENTS = Set.of("si", "xf", "numFmt", "sheet", "Relationship");
    private static final Pattern LONG_ADDRESS = Pattern.compile("\\D{4}");

    /** About what the library keeps of shared strings, styles and formulas. */
    long keptBytes;

    boolean hasStyles;
    /** Whether a formula was saved without being computed. */
    boolean lacksResults;

    private final InputFile file;
    private final Runnable cancelCheck;
    private final XMLInputFactory parsers = new InputFactoryImpl();
    private final long allowedBytes;
    private boolean hasWorkbook;
    private long bytes;
    /** How many bytes had been read when the parser was last outside a row. */
    private long bytesBeforeRow;

    WorkbookCheck(InputFile file, ZipFile zip, Runnable cancelCheck) throws IOException {
        this.file = file;
        this.cancelCheck = cancelCheck;
        this.allowedBytes = ALWAYS_ALLOWED_BYTES + MAX_RATIO * file.size();
        parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        parsers.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            bytesBeforeRow = bytes;
            try (InputStream part = new Counted(zip.getInputStream(entry))) {
                check(parsers.createXMLStreamReader(part));
            } catch (XMLStreamException | UncheckedStreamException notXml) {
                // A picture, or damage at which the library's parser stops too.
                cancelCheck.run();
            }
        }
        if (!hasWorkbook) {
            throw new AsterismException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    file.name() + " is a zip file, and no Excel workbook (.xlsx); unpack or convert it first");
        }
    }

    private void check(XMLStreamReader xml) throws XMLStreamException {
        int depth = 0;
        int keptDepth = 0;
        while (xml.hasNext()) {
            bytesBeforeRow = bytes;
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT && xml.getLocalName().equals("row") && keptDepth == 0) {
                checkRow(xml);
            } else if (event == XMLStreamConstants.START_ELEMENT) {
                require(++depth <= MAX_DEPTH, "its XML is nested too deeply");
                hasWorkbook |= xml.getLocalName().equals("sheet");
                hasStyles |= xml.getLocalName().equals("styleSheet");
                if (KEPT_ELEMENTS.contains(xml.getLocalName())) {
                    keptDepth = keptDepth == 0 ? depth : keptDepth;
                    keep(xml);
                }
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                keptDepth = depth-- == keptDepth ? 0 : keptDepth;
            } else if (xml.hasText()) {
                keptBytes += 2L * (keptDepth > 0 ? xml.getTextLength() : 0);
            }
        }
    }

    private void keep(XMLStreamReader element) {
        keptBytes += BYTES_PER_KEPT_ELEMENT;
        for (int i = 0; i < element.getAttributeCount(); i++) {
            keptBytes +=
                    BYTES_PER_KEPT_ELEMENT + 2L * element.getAttributeValue(i).length();
        }
    }

    private void checkRow(XMLStreamReader xml) throws XMLStreamException {
        int cells = 0;
        String element = "";
        boolean needsResult = false;
        boolean isText = false;
        boolean keepsText = false;
        for (int depth = 1; depth > 0; ) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                require(
                        ++depth <= MAX_DEPTH && !KEPT_ELEMENTS.contains(xml.getLocalName()),
                        "its XML is nested wrongly");
                element = xml.getLocalName();
                keepsText = element.equals("f") && xml.getAttributeValue(null, "ref") != null;
                needsResult |= element.equals("f") && !isText;
                if (keepsText) {
                    keep(xml);
                } else if (element.equals("c")) {
                    String address = Objects.requireNonNullElse(xml.getAttributeValue(null, "r"), "");
                    require(
                            ++cells <= MAX_COLUMNS
                                    && !LONG_ADDRESS.matcher(address).find(),
                            "a row has more columns than Excel allows");
                    String type = xml.getAttributeValue(null, "t");
                    isText = "str".equals(type) || "inlineStr".equals(type);
                }
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                depth--;
                lacksResults |= needsResult && xml.getLocalName().equals("c");
            } else if (xml.hasText()) {
                keptBytes += keepsText ? 2L * xml.getTextLength() : 0;
                needsResult &= !element.equals("v");
                require(
                        !element.equals("v") || xml.getTextLength() <= MAX_VALUE_CHARACTERS,
                        "a value is longer than Excel allows");
            }
        }
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            throw new AsterismException(
                    SqlState.LIMIT_EXCEEDED, "%s is refused, since %s".formatted(file.name(), problem));
        }
    }

    private final class Counted extends ProxyInputStream {
        Counted(InputStream part) {
            super(part);
        }

        @Override
        protected void afterRead(int count) {
            cancelCheck.run();
            bytes += Math.max(0, count);
            require(bytes <= allowedBytes, "it unpacks to more than " + MAX_RATIO + " times its size");
            require(
                    bytes - bytesBeforeRow <= MAX_ROW_BYTES,
                    "a row or a text takes more than " + (MAX_ROW_BYTES >> 20) + " MB");
        }
    }
}
