package dev.custsync.writer.column;

import dev.custsync.runtime.table.Table.Column;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Converters for numbers and booleans. */
final class Numbers {

    /** A single comma without a point, as in 1,234, is a decimal comma in half the world. */
    private static final Pattern GROUPED =
            Pattern.compile("[+-]?[1-9]\\d{0,2}(,\\d{3}\\.\\d+|(,\\d{3}){2,}(\\.\\d+)?)");

    private static final Set<String> YES = Set.of("true", "yes", "y", "t", "on", "是");
    private static final Set<String> NO = Set.of("false", "no", "n", "f", "off", "否");
    private static final int LONGEST_TEXT = 400;

    /** The server shows no more digits of a FLOAT, whatever it has stored. */
    private static final int FLOAT_DIGITS = 6;

    private Numbers() {}

    static Converter integer(Column column) {
        int bits = switch (column.dataType()) {
            case "tinyint" -> 8;
            case "smallint" -> 16;
            case "mediumint" -> 24;
            case "int" -> 32;
            case "bit" -> column.precision();
            default -> 64;
        };
        boolean year = column.dataType().equals("year");
        boolean unsigned = isUnsigned(column) || column.dataType().equals("bit");
        BigDecimal span = BigDecimal.valueOf(2).pow(unsigned ? bits : bits - 1);
        BigDecimal least = year ? BigDecimal.valueOf(1901) : unsigned ? BigDecimal.ZERO : span.negate();
        BigDecimal most = year ? BigDecimal.valueOf(2155) : span.subtract(BigDecimal.ONE);
        boolean flag = bits == 1 || column.columnType().startsWith("tinyint(1)");
        return value -> {
            BigDecimal number = integerOrFlag(value, flag);
            if (number.compareTo(least) < 0 || number.compareTo(most) > 0) {
                throw outOfRange(column);
            }
            if (number.scale() > 0 && number.stripTrailingZeros().scale() > 0) {
                throw new UnfitException("not a whole number");
            }
            return number.signum() == 0 ? BigDecimal.ZERO : number.setScale(0);
        };
    }

    private static BigDecimal integerOrFlag(JsonNode value, boolean flag) throws UnfitException {
        if (value.isBoolean() || value.isString()) {
            String word = value.asString().strip().toLowerCase(Locale.ROOT);
            if (flag ? YES.contains(word) : word.equals("true")) {
                return BigDecimal.ONE;
            }
            if (flag ? NO.contains(word) : word.equals("false")) {
                return BigDecimal.ZERO;
            }
        }
        return read(value);
    }

    static Converter decimal(Column column) {
        return value -> {
            BigDecimal number = withinDigits(read(value), column);
            return number.setScale(column.scale());
        };
    }

    static Converter floating(Column column) {
        boolean single = column.dataType().equals("float");
        boolean fixedDigits = column.columnType().contains(",");
        return value -> {
            BigDecimal number = fixedDigits ? withinDigits(read(value), column) : withinSign(read(value), column);
            boolean exact = single
                    ? number.precision() <= FLOAT_DIGITS && survives(number, number.floatValue())
                    : survivesDouble(number);
            if (!exact) {
                throw new UnfitException(column.columnType() + " would round it");
            }
            return number.doubleValue();
        };
    }

    static boolean survivesDouble(BigDecimal number) {
        return survives(number, number.doubleValue());
    }

    private static boolean survives(BigDecimal number, double binary) {
        MathContext digits = new MathContext(number.stripTrailingZeros().precision());
        return Double.isFinite(binary) && new BigDecimal(binary).round(digits).compareTo(number) == 0;
    }

    private static BigDecimal withinDigits(BigDecimal number, Column column) throws UnfitException {
        BigDecimal bare = withinSign(number, column);
        if (bare.signum() != 0 && (long) bare.precision() - bare.scale() > column.precision() - column.scale()) {
            throw outOfRange(column);
        }
        if (bare.scale() > column.scale()) {
            throw new UnfitException("more decimals than " + column.columnType() + " keeps");
        }
        return bare;
    }

    private static BigDecimal withinSign(BigDecimal number, Column column) throws UnfitException {
        if (number.signum() < 0 && isUnsigned(column)) {
            throw outOfRange(column);
        }
        return number.stripTrailingZeros();
    }

    private static BigDecimal read(JsonNode value) throws UnfitException {
        BigDecimal number = value.isNumber() ? value.decimalValue() : parse(value);
        // No column goes this far, and arithmetic on such an exponent overflows.
        if (Math.abs((long) number.scale()) > 10_000) {
            throw new UnfitException("an exponent out of range");
        }
        return number;
    }

    private static BigDecimal parse(JsonNode value) throws UnfitException {
        if (!value.isString() || value.stringValue().length() > LONGEST_TEXT) {
            throw new UnfitException("not a number");
        }
        String text = Spelling.plain(value.stringValue());
        try {
            return new BigDecimal(GROUPED.matcher(text).matches() ? text.replace(",", "") : text);
        } catch (NumberFormatException e) {
            throw new UnfitException(
                    text.matches("[+-]?[\\d.]+,[\\d,]+")
                            ? "the comma could mark thousands or decimals"
                            : "not a number");
        }
    }

    private static boolean isUnsigned(Column column) {
        return column.columnType().contains("unsigned");
    }

    private static UnfitException outOfRange(Column column) {
        return new UnfitException("out of range for " + column.columnType());
    }
}
