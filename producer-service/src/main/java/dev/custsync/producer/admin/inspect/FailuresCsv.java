package dev.custsync.producer.admin.inspect;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;

/** Failures as a spreadsheet opens them unharmed: the byte order mark makes it read UTF-8, and no cell is interpreted. */
final class FailuresCsv {

    private static final CSVFormat FORMAT =
            CSVFormat.EXCEL.builder().setQuoteMode(QuoteMode.ALL).get();

    /** What starts with a letter is text to a spreadsheet, unless it reads as a date or a truth value. */
    private static final Pattern INTERPRETED =
            Pattern.compile("(?is)\\P{L}.*|true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
                    + "(r?uary|ch|il|e|y|ust|t|t?ember|ober)?[-/ .]*\\d[-/ ,\\d]*");

    private static final int EXACT_DIGITS = 11;

    private final CSVPrinter printer;

    FailuresCsv(Writer out) throws IOException {
        out.write('\uFEFF');
        printer = new CSVPrinter(out, FORMAT);
        printer.printRecord("key", "id", "kind", "reason", "time");
    }

    void add(Failures.Failure failure) {
        String key = failure.key().toString();
        try {
            printer.printRecord(
                    key.length() > EXACT_DIGITS || failure.key().signum() < 0 ? text(key) : key,
                    text(requireNonNullElse(failure.id(), "")),
                    failure.kind(),
                    text(failure.reason()),
                    failure.at().toInstant(ZoneOffset.UTC));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An apostrophe keeps a cell from becoming a formula, a date, or a number that loses zeros and digits. */
    static String text(String value) {
        return INTERPRETED.matcher(value).matches() ? "'" + value : value;
    }
}
