package dev.custsync.writer.column;

import static java.util.Objects.requireNonNullElse;

import dev.custsync.runtime.table.Table.Column;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Which texts a column gives back unchanged. */
public final class TextColumn {

    private final Column column;
    private final String characterSet;
    private final Charset charset;
    private final int highestCodePoint;
    private final boolean countsCharacters;

    public TextColumn(Column column) {
        this.column = column;
        this.characterSet = requireNonNullElse(column.characterSet(), "utf8mb4");
        this.charset = switch (characterSet) {
            case "latin1" -> Charset.forName("windows-1252");
            case "ucs2", "utf16", "utf16le" -> StandardCharsets.UTF_16BE;
            case "ascii", "gbk", "gb2312", "gb18030", "big5", "latin2", "cp1251", "utf32" ->
                Charset.forName(characterSet);
            // What a rarer character set lacks, the server refuses: the writer's sessions are strict.
            default -> StandardCharsets.UTF_8;
        };
        this.highestCodePoint = switch (characterSet) {
            case "utf8", "utf8mb3", "ucs2" -> Character.MAX_VALUE;
            default -> Character.MAX_CODE_POINT;
        };
        this.countsCharacters = column.dataType().endsWith("char");
    }

    String check(String text) throws UnfitException {
        for (int i = 0; i < text.length(); ) {
            int codePoint = text.codePointAt(i);
            if (!has(codePoint)) {
                throw new UnfitException("a character that " + characterSet + " lacks");
            }
            i += Character.charCount(codePoint);
        }
        if (size(text) > capacity()) {
            throw new UnfitException("too long for " + column.columnType());
        }
        if (column.dataType().equals("char") && text.endsWith(" ")) {
            throw new UnfitException("ends in a space, which " + column.columnType() + " drops");
        }
        if (column.dataType().equals("binary") && size(text) < capacity()) {
            throw new UnfitException("too short for " + column.columnType() + ", which pads");
        }
        return text;
    }

    /** As much of a remark as the column holds, with {@code ?} for each character that it lacks. */
    public String shorten(String text) {
        StringBuilder kept = new StringBuilder();
        long size = 0;
        for (int codePoint : text.codePoints().toArray()) {
            String character = has(codePoint) ? Character.toString(codePoint) : "?";
            size += size(character);
            if (size > capacity()) {
                break;
            }
            kept.append(character);
        }
        return kept.toString();
    }

    private boolean has(int codePoint) {
        if (codePoint < 0x80) {
            return true;
        }
        boolean halfOfAPair = codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
        return !halfOfAPair
                && codePoint <= highestCodePoint
                && (charset.equals(StandardCharsets.UTF_8)
                        || charset.newEncoder().canEncode(Character.toString(codePoint)));
    }

    private long size(String text) {
        return countsCharacters ? text.codePointCount(0, text.length()) : text.getBytes(charset).length;
    }

    private long capacity() {
        return countsCharacters ? column.maxCharacters() : column.maxBytes();
    }
}
