package dev.custsync.writer.column;

import dev.custsync.model.Messages;
import dev.custsync.runtime.table.Table.Column;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Converters for text, {@code ENUM}, {@code SET} and {@code JSON}. */
final class Texts {

    private static final Pattern MEMBER = Pattern.compile("'((?:[^']|'')*+)'");
    private static final int LONGEST_PLAIN_NUMBER = 100;

    private Texts() {}

    /** A string as it is, and anything else as its JSON. */
    static String of(JsonNode value) {
        if (value.isString()) {
            return value.stringValue();
        }
        if (value.isBigDecimal() && Math.abs((long) value.decimalValue().scale()) < LONGEST_PLAIN_NUMBER) {
            return value.decimalValue().toPlainString();
        }
        return Messages.JSON.writeValueAsString(value);
    }

    static Converter text(Column column) {
        TextColumn text = new TextColumn(column);
        return value -> text.check(of(value));
    }

    static Converter oneOf(Column column) {
        List<String> members = members(column);
        return value -> {
            String text = of(value);
            if (!members.contains(text)) {
                throw new UnfitException("not one of the ENUM's values");
            }
            return text;
        };
    }

    static Converter someOf(Column column) {
        List<String> members = members(column);
        return value -> {
            List<String> chosen = new ArrayList<>();
            if (value.isArray()) {
                value.forEach(element -> chosen.add(of(element)));
            } else if (!of(value).isEmpty()) {
                chosen.addAll(List.of(of(value).split(",", -1)));
            }
            if (!members.containsAll(chosen)) {
                throw new UnfitException("not among the SET's values");
            }
            return String.join(",", chosen);
        };
    }

    private static List<String> members(Column column) {
        return MEMBER.matcher(column.columnType())
                .results()
                .map(member -> member.group(1).replace("''", "'").replace("\\\\", "\\"))
                .toList();
    }

    /** MariaDB keeps JSON as text, while MySQL turns each number into 64 bits. */
    static Converter json(Column column) {
        boolean binary = column.columnType().equals("json");
        return value -> {
            if (binary) {
                requireExactNumbers(value);
            }
            String json = Messages.JSON.writeValueAsString(value);
            if (!StandardCharsets.UTF_8.newEncoder().canEncode(json)) {
                throw new UnfitException("a character that utf8mb4 lacks");
            }
            return json;
        };
    }

    private static void requireExactNumbers(JsonNode value) throws UnfitException {
        if (value.isNumber() && !is64BitInteger(value) && !Numbers.survivesDouble(value.decimalValue())) {
            throw new UnfitException("a number that JSON would round; use a text column");
        }
        for (JsonNode child : value) {
            requireExactNumbers(child);
        }
    }

    private static boolean is64BitInteger(JsonNode value) {
        if (!value.isIntegralNumber()) {
            return false;
        }
        BigInteger integer = value.bigIntegerValue();
        return integer.bitLength() <= (integer.signum() < 0 ? Long.SIZE - 1 : Long.SIZE);
    }
}
