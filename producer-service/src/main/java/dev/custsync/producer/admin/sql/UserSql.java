package dev.custsync.producer.admin.sql;

import dev.custsync.producer.admin.web.Refusal;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An operator's SQL that can only read. A read-only connection still lets a statement write a file, take a lock or
 * sleep, so this admits one statement, balanced, with none of those clauses and only known built-in functions. The
 * server then judges its grammar.
 */
public final class UserSql {

    private static final String[] FORBIDDEN = {"INTO", "FOR", "LOCK", "PROCEDURE", "UPDATE", "DELETE", "NEXTVAL"};

    /** What may stand before an opening parenthesis: keywords, types, and functions without effects. */
    private static final Set<String> CALLABLE =
            Pattern.compile("\\s+").splitAsStream("""
            ALL AND ANY AS BETWEEN BY CASE DISTINCT DIV ELSE EXCEPT EXISTS FROM HAVING IN INDEX INTERSECT INTERVAL JOIN KEY
            LATERAL LIKE NOT OF ON OR OVER REGEXP RLIKE ROW SELECT SOME STRAIGHT_JOIN THEN UNION USING WHEN WHERE XOR
            BINARY CAST CHAR CONVERT DATETIME DECIMAL
            AVG COUNT GROUP_CONCAT MAX MIN SUM DENSE_RANK FIRST_VALUE LAG LAST_VALUE LEAD NTILE RANK ROW_NUMBER
            COALESCE GREATEST IF IFNULL ISNULL LEAST NULLIF
            ABS CEIL CEILING CONV CRC32 EXP FLOOR LN LOG LOG10 LOG2 MOD POW POWER RAND ROUND SIGN SQRT TRUNCATE
            ASCII CHAR_LENGTH CHARACTER_LENGTH CONCAT CONCAT_WS ELT FIELD FIND_IN_SET FORMAT HEX INSTR LCASE LEFT LENGTH
            LOCATE LOWER LPAD LTRIM MD5 MID POSITION REGEXP_INSTR REGEXP_LIKE REGEXP_REPLACE REGEXP_SUBSTR REPLACE REVERSE
            RIGHT RPAD RTRIM SHA1 SHA2 STRCMP SUBSTR SUBSTRING SUBSTRING_INDEX TRIM UCASE UNHEX UPPER
            ADDDATE ADDTIME CONVERT_TZ CURDATE CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURTIME DATE DATE_ADD DATE_FORMAT
            DATE_SUB DATEDIFF DAY DAYNAME DAYOFMONTH DAYOFWEEK DAYOFYEAR EXTRACT FROM_DAYS FROM_UNIXTIME HOUR LAST_DAY
            MAKEDATE MINUTE MONTH MONTHNAME NOW PERIOD_ADD PERIOD_DIFF QUARTER SECOND STR_TO_DATE SUBDATE SUBTIME SYSDATE TIME
            TIME_TO_SEC TIMEDIFF TIMESTAMP TIMESTAMPADD TIMESTAMPDIFF TO_DAYS UNIX_TIMESTAMP UTC_DATE UTC_TIMESTAMP WEEK
            WEEKDAY WEEKOFYEAR YEAR YEARWEEK
            JSON_CONTAINS JSON_CONTAINS_PATH JSON_EXTRACT JSON_LENGTH JSON_TYPE JSON_UNQUOTE JSON_VALID JSON_VALUE
            """).collect(Collectors.toUnmodifiableSet());

    private UserSql() {}

    /** A condition on rows, without its comments. It stays inside the parentheses that are put around it. */
    public static String condition(String text) {
        List<Token> tokens = checked(text);
        if (!tokens.isEmpty() && tokens.get(0).is("WHERE")) {
            tokens = tokens.subList(1, tokens.size());
        }
        if (tokens.isEmpty()) {
            throw new Refusal("The condition is empty. Write one, or leave the option out to take every row.");
        }
        return text(tokens, name -> {
                    throw new Refusal("A condition takes no placeholder such as " + name + ". Write the value itself.");
                })
                .strip();
    }

    /** The tokens of one statement that has no effects. */
    public static List<Token> checked(String text) {
        List<Token> tokens = Lexer.tokens(text);
        if (!tokens.isEmpty() && tokens.get(tokens.size() - 1).is(";")) {
            tokens = tokens.subList(0, tokens.size() - 1);
        }
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.is(";")) {
                throw new Refusal("The SQL holds more than one statement. Give one.");
            }
            if (token.is(FORBIDDEN)) {
                throw new Refusal("The SQL may only read, and " + token.upperCase()
                        + " can write or lock. Remove it, or put it in backticks if it is a name.");
            }
            boolean named = token.kind() != Token.Kind.SYMBOL;
            if (named && i + 1 < tokens.size() && tokens.get(i + 1).is("(")) {
                boolean qualified = i > 0 && tokens.get(i - 1).text().endsWith(".");
                if (qualified || !CALLABLE.contains(token.upperCase())) {
                    throw new Refusal(
                            "The SQL may only read, and " + token.text() + "() is not among the functions that are"
                                    + " known to. Use the built-in functions for text, numbers, dates and JSON.");
                }
            }
        }
        return tokens;
    }

    public static String text(List<Token> tokens, UnaryOperator<String> placeholders) {
        StringBuilder text = new StringBuilder();
        for (Token token : tokens) {
            // "--" is no comment until a space follows it, such as the one that stands for a dropped comment.
            boolean afterMinus = token.is("-") && !text.isEmpty() && text.charAt(text.length() - 1) == '-';
            text.append(token.spaced() || afterMinus ? " " : "")
                    .append(
                            token.kind() == Token.Kind.PLACEHOLDER
                                    ? " " + placeholders.apply(token.text()) + " "
                                    : token.text());
        }
        return text.toString();
    }
}
