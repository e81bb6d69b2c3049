package dev.custsync.writer.column;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.custsync.model.Messages;
import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.settings.TargetSettings;
import dev.custsync.runtime.table.Table;
import dev.custsync.runtime.table.Table.Column;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.BigRange;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.Scale;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ItemMappingTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            int | " 42 " | 42
            int | "４２" | 42
            int | "−٤٢" | -42
            int | 30.0 | 30
            int | 3e2 | 300
            int | 0e-9 | 0
            int | "1,234,567" | 1234567
            int | "" | null
            int | true | 1
            tinyint(1) | "No" | 0
            bit(1) | "yes" | 1
            decimal(6,2) | "1,234.5" | 1234.50
            decimal(2,2) | 0 | 0.00
            float | 0.1 | 0.1
            varchar(3) | "😀😀😀" | 😀😀😀
            varchar(9) | 1.50 | 1.50
            varchar(9) | {"a":[1]} | {"a":[1]}
            varchar(9) | null | null
            enum('a,b','it''s') | "it's" | it's
            json | {"a":0.1} | {"a":0.1}
            date | "2024/2/9" | 2024-02-09
            date | 20240209 | 2024-02-09
            date | "25.01.2024" | 2024-01-25
            date | "01/25/2024" | 2024-01-25
            date | "Feb 9, 2024" | 2024-02-09
            date | "9 February 2024" | 2024-02-09
            date | "2024-02-09T00:00:00+08:00" | 2024-02-09
            time | "3:04 pm" | 15:04:00
            datetime | "2024-02-09 3:04" | 2024-02-09 03:04:00
            datetime | "2024-02-09 03:04:05 PM" | 2024-02-09 15:04:05
            datetime | "2024年2月9日 3时4分5秒" | 2024-02-09 03:04:05
            datetime | "20240209030405" | 2024-02-09 03:04:05
            datetime | "2024-02-09T03:04:05.000Z" | 2024-02-09 03:04:05
            datetime | "2024-02-09T03:04:05+0530" | 2024-02-08 21:34:05
            datetime | "2024-02-09 03:04:05 GMT+08:00" | 2024-02-08 19:04:05
            datetime | "Fri, 09 Feb 2024 03:04:05 GMT" | 2024-02-09 03:04:05
            datetime | 1707447845 | 2024-02-09 03:04:05
            datetime(3) | "1707447845120" | 2024-02-09 03:04:05.12
            timestamp | "2024-02-09 03:04:05" | 2024-02-09 03:04:05
            """)
    void usualSpellingsConvert(String type, String json, String expected) {
        assertThat(String.valueOf(value(map(type, json)))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            int | 30.7 | not a whole number
            int | "abc" | not a number
            int | "10²" | not a number
            int | "no" | not a number
            int | [1] | not a number
            int | "1,234" | the comma could mark thousands or decimals
            int | 1e999999999 | an exponent out of range
            tinyint unsigned | -1 | out of range for tinyint unsigned
            year | 24 | out of range for year
            decimal(4,2) | 100 | out of range for decimal(4,2)
            decimal(4,2) | 1.005 | more decimals than decimal(4,2) keeps
            float | 116.40739 | float would round it
            double | 9007199254740993 | double would round it
            double | "NaN" | not a number
            varchar(2) | "ab " | too long for varchar(2)
            char(9) | "ab " | ends in a space, which char(9) drops
            varchar(9) | "\\ud83d" | a character that utf8mb4 lacks
            varchar(9) utf8mb3 | "😀" | a character that utf8mb3 lacks
            varchar(9) latin1 | "北" | a character that latin1 lacks
            varchar(9) gbk | "한" | a character that gbk lacks
            text(5) | "北京" | too long for text(5)
            binary(3) | "ab" | too short for binary(3), which pads
            enum('a','b') | "A" | not one of the ENUM's values
            enum('a','b') | 1 | not one of the ENUM's values
            set('a','b') | "a,c" | not among the SET's values
            json | [0.12345678901234567890] | a number that JSON would round; use a text column
            date | "01/02/2024" | day and month could be either way round
            date | "2023-02-29" | not a date in a known spelling
            date | "24-02-09" | not a date in a known spelling
            date | "0000-00-00" | not a date in a known spelling
            date | "2024-02-09 10:00" | has a time of day, which date drops
            datetime | "2024-02-09 03:04:05 CST" | not a date in a known spelling
            datetime | "2024-02-09 03" | not a date in a known spelling
            datetime | "2024-02-09 03:04:05.5" | has a fraction of a second that datetime would round
            timestamp | "2040-01-01T00:00:00Z" | out of range for timestamp
            """)
    void whatIsNotExactFailsWithTheColumnsName(String type, String json, String problem) {
        assertThat(map(type, json)).isEqualTo(new Mapped.Unfit("column c: " + problem));
    }

    @Test
    void anItemWithoutAnyPointerIsNotAnItemOfNulls() {
        ItemMapping mapping = mapping(column("c", "int", false));

        assertThat(mapping.map(Messages.JSON.readTree("{\"other\": 1}"))).isEqualTo(new Mapped.Unmatched());
        assertThat(mapping.map(Messages.JSON.readTree("{\"v\": null}")))
                .isEqualTo(new Mapped.Unfit("column c: no value, and the column is NOT NULL"));
    }

    @Test
    void anIdMustReadBackAsItIsWritten() {
        ItemMapping mapping = mapping(column("c", "int", true));

        assertThat(mapping.map("7", Messages.JSON.readTree("{\"v\": 1}"))).isInstanceOf(Mapped.Values.class);
        assertThat(mapping.map("007", Messages.JSON.readTree("{\"v\": 1}")))
                .isEqualTo(new Mapped.Unfit("column id: the id would not read back as it is written"));
    }

    @Test
    void aColumnOfAnotherTypeIsRefusedAtTheStart() {
        assertThatThrownBy(() -> mapping(column("c", "point", true)))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("column c of type point");
    }

    @Property(seed = "1", tries = 300)
    void anIntegerFitsExactlyWithinTheRangeOfItsColumn(
            @ForAll @IntRange(min = 0, max = 65) int bits,
            @ForAll @IntRange(min = -2, max = 2) int offset,
            @ForAll boolean negative,
            @ForAll boolean asText) {
        BigInteger size = BigInteger.TWO.pow(bits).add(BigInteger.valueOf(offset));
        BigInteger number = negative ? size.negate() : size;
        String json = asText ? "\"" + number + "\"" : number.toString();
        Map.of("tinyint", 8, "smallint", 16, "mediumint", 24, "int", 32, "bigint", 64)
                .forEach((type, width) -> {
                    assertExactIf(number.bitLength() < width, map(type, json), number);
                    assertExactIf(
                            number.signum() >= 0 && number.bitLength() <= width, map(type + " unsigned", json), number);
                });
    }

    @Property(seed = "2", tries = 300)
    void aDecimalIsNeverRounded(@ForAll @BigRange(min = "-2000", max = "2000") @Scale(3) BigDecimal number) {
        boolean fits = number.abs().compareTo(BigDecimal.valueOf(1000)) < 0
                && number.movePointRight(2).remainder(BigDecimal.ONE).signum() == 0;
        assertExactIf(fits, map("decimal(5,2)", number.toPlainString()), number);
    }

    @Property(seed = "3", tries = 300)
    void anInstantIsTheSameFromEveryZone(
            @ForAll @LongRange(min = 1, max = Integer.MAX_VALUE) long second,
            @ForAll @IntRange(min = -48, max = 56) int quarterHours) {
        Instant instant = Instant.ofEpochSecond(second);
        String text = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                instant.atOffset(ZoneOffset.ofTotalSeconds(quarterHours * 900)));
        assertThat(value(map("timestamp", "\"" + text + "\""))).isEqualTo(instant);
    }

    @Property(seed = "4", tries = 300)
    void textIsStoredWholeOrNotAtAll(@ForAll @StringLength(max = 12) String text) {
        Mapped mapped = map("varchar(8)", Messages.JSON.writeValueAsString(text));
        if (text.codePointCount(0, text.length()) <= 8) {
            assertThat(value(mapped)).isEqualTo(text);
        } else {
            assertThat(mapped).isInstanceOf(Mapped.Unfit.class);
        }
    }

    @Property(seed = "5", tries = 500)
    void noTextCrashesAConverterOrIsQuotedInAReason(
            @ForAll
                    @NumericChars
                    @Chars({'-', '+', '/', '.', ',', ':', ' ', 'e', 'T', 'Z', '年'})
                    @StringLength(min = 6, max = 22)
                    String text) {
        for (String type : List.of("bigint", "decimal(9,2)", "float", "date", "time", "datetime", "timestamp")) {
            if (map(type, "\"" + text + "\"") instanceof Mapped.Unfit unfit) {
                assertThat(unfit.reason()).startsWith("column c: ").doesNotContain(text);
            }
        }
    }

    private static void assertExactIf(boolean fits, Mapped mapped, Number number) {
        if (fits) {
            assertThat(new BigDecimal(value(mapped).toString())).isEqualByComparingTo(number.toString());
        } else {
            assertThat(mapped).isInstanceOf(Mapped.Unfit.class);
        }
    }

    private static Object value(Mapped mapped) {
        assertThat(mapped).isInstanceOf(Mapped.Values.class);
        return ((Mapped.Values) mapped).values().get(0);
    }

    private static Mapped map(String type, String json) {
        return mapping(column("c", type, true)).map(Messages.JSON.readTree("{\"v\": " + json + "}"));
    }

    private static ItemMapping mapping(Column column) {
        Table table = new Table("t", "InnoDB", List.of(column("id", "bigint", false), column), List.of());
        return new ItemMapping(table, new TargetSettings("t", "id", Map.of("c", "/v")));
    }

    /** The type as in SQL; a character set may follow it. */
    private static Column column(String name, String type, boolean nullable) {
        int[] sizes = Arrays.copyOf(
                Pattern.compile("(?<=[(,])\\d+")
                        .matcher(type)
                        .results()
                        .mapToInt(size -> Integer.parseInt(size.group()))
                        .toArray(),
                2);
        String characterSet = type.matches("varchar\\S+ .*") ? type.replaceFirst(".* ", "") : "utf8mb4";
        return new Column(
                name,
                type.replaceFirst("[( ].*", ""),
                type,
                nullable,
                null,
                "",
                sizes[0],
                sizes[0],
                sizes[0],
                sizes[1],
                sizes[0],
                characterSet,
                null);
    }
}
