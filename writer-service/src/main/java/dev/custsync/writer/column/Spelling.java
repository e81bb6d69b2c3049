package dev.custsync.writer.column;

/** Numbers and dates as other scripts write them. */
final class Spelling {

    private static final int FULL_WIDTH_OFFSET = '！' - '!';

    private Spelling() {}

    /** With ASCII digits, signs and spaces. Unicode's own normal forms would also turn 10² into 102. */
    static String plain(String text) {
        StringBuilder plain = new StringBuilder(text.length());
        text.codePoints().map(Spelling::plain).forEach(plain::appendCodePoint);
        return plain.toString().strip();
    }

    private static int plain(int character) {
        if (Character.isDigit(character)) {
            return '0' + Character.digit(character, 10);
        }
        if (character >= '！' && character <= '～') {
            return character - FULL_WIDTH_OFFSET;
        }
        if (Character.isSpaceChar(character)) {
            return ' ';
        }
        return character == '−' ? '-' : character;
    }
}
