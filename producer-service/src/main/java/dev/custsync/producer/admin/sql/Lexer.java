package dev.custsync.producer.admin.sql;

import dev.custsync.producer.admin.web.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits SQL into tokens and drops its comments. It refuses all text that MySQL and MariaDB, under some sql_mode, would
 * split differently, so the tokens are what the server will see.
 */
final class Lexer {

    private static final int LONGEST = 16_000;
    private static final int DEEPEST = 50;
    private static final Pattern GAP = Pattern.compile("\\s+|(?:#|--(?=\\s|$))[^\\n]*|/\\*(?![!+]|M!)(?s:.*?)\\*/");
    private static final Pattern TOKEN =
            Pattern.compile("(?<number>0x\\p{XDigit}+|(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)"
                    + "|(?<word>[\\p{L}_][\\p{L}\\p{N}_$]*)|(?<placeholder>:\\w+)|(?!/\\*)[-+*/%<>=!&|^~,.();]");

    private final String sql;
    private final List<Token> tokens = new ArrayList<>();
    private int depth;

    private Lexer(String sql) {
        this.sql = sql;
    }

    static List<Token> tokens(String sql) {
        if (sql.length() > LONGEST) {
            throw new Refusal("The SQL is longer than " + LONGEST + " characters. Shorten it.");
        }
        return new Lexer(sql.replaceFirst("^\uFEFF", "")).read();
    }

    private List<Token> read() {
        Matcher gap = GAP.matcher(sql);
        boolean spaced = false;
        for (int at = 0; at < sql.length(); ) {
            boolean isGap = gap.region(at, sql.length()).lookingAt();
            at = isGap ? gap.end() : add(at, spaced);
            spaced = isGap;
        }
        if (depth > 0) {
            throw new Refusal("The SQL leaves a parenthesis open. Close it.");
        }
        return tokens;
    }

    private int add(int at, boolean spaced) {
        if ("'\"`".indexOf(sql.charAt(at)) >= 0) {
            int end = endOfQuoted(at);
            tokens.add(new Token(Token.Kind.QUOTED, sql.substring(at, end), depth, spaced));
            return end;
        }
        Matcher match = TOKEN.matcher(sql).region(at, sql.length());
        if (!match.lookingAt()) {
            throw new Refusal(
                    sql.startsWith("/*", at)
                            ? "The SQL has a comment that is not closed, or that the server would execute. Remove it."
                            : "The SQL has the character '" + Character.toString(sql.codePointAt(at))
                                    + "' outside quotes. Use plain ' quotes and plain spaces, and no variables.");
        }
        String text = match.group();
        Token.Kind kind = kindOf(match);
        // The server reads 1.0INTO as a number and a keyword, but 1INTO as a name.
        if (kind == Token.Kind.NUMBER
                && match.end() < sql.length()
                && Character.isUnicodeIdentifierPart(sql.codePointAt(match.end()))) {
            throw new Refusal("The SQL has a word right after the number " + text
                    + ". Add a space, or put the name in backticks.");
        }
        if (text.equals(")") && --depth < 0) {
            throw new Refusal("The SQL closes a parenthesis that it has not opened. Remove it.");
        }
        tokens.add(new Token(kind, text, depth, spaced));
        if (text.equals("(") && ++depth > DEEPEST) {
            throw new Refusal("The SQL nests parentheses more than " + DEEPEST + " deep. Simplify it.");
        }
        return match.end();
    }

    private static Token.Kind kindOf(Matcher match) {
        if (match.group("number") != null) {
            return Token.Kind.NUMBER;
        }
        if (match.group("word") != null) {
            return Token.Kind.WORD;
        }
        return match.group("placeholder") != null ? Token.Kind.PLACEHOLDER : Token.Kind.SYMBOL;
    }

    private int endOfQuoted(int start) {
        char quote = sql.charAt(start);
        boolean escaped = false;
        for (int at = start + 1; at < sql.length(); at++) {
            char next = sql.charAt(at);
            if (next == quote) {
                if (escaped) {
                    throw new Refusal("The SQL has \\" + quote + ", whose meaning depends on sql_mode. Write " + quote
                            + quote + " instead.");
                }
                if (!sql.startsWith("" + quote + quote, at)) {
                    return at + 1;
                }
                at++;
            }
            escaped = next == '\\' && !escaped;
        }
        throw new Refusal("The SQL leaves a " + quote + " open. Close it.");
    }
}
