package dev.custsync.producer.admin.report;

import static dev.custsync.producer.admin.report.RangedQuery.FROM;
import static dev.custsync.producer.admin.report.RangedQuery.TO;

import dev.custsync.producer.admin.sql.Token;
import dev.custsync.producer.admin.web.Refusal;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** The columns that a query's ranges divide: those compared with {@code :from}, and those joined to them or aliased. */
final class RangedColumns {

    private final List<Token> tokens;
    private final Set<String> names = new HashSet<>();

    /** Both ends belong to a range, so any other comparison would lose or repeat the rows at its edges. */
    RangedColumns(List<Token> tokens) {
        this.tokens = tokens;
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).is(FROM, TO)) {
                boolean first = tokens.get(i).is(FROM);
                boolean between = follows(i, first ? List.of("BETWEEN") : List.of("BETWEEN", FROM, "AND"));
                if (!between && !follows(i, List.of(first ? ">" : "<", "="))) {
                    throw new Refusal(
                            ":from and :to are the first and the last key of a range. Write KEY BETWEEN :from AND :to,"
                                    + " or KEY >= :from AND KEY <= :to.");
                }
                if (first) {
                    names.add(columnEndingAt(tokens, i - (between ? 2 : 3)));
                }
            }
        }
        for (int i = 2; i + 2 < tokens.size(); i++) {
            int right = tokens.get(i + 2).is(".") && i + 3 < tokens.size() ? i + 3 : i + 1;
            if (tokens.get(i).is("=", "AS") && (includes(tokens, i - 1) || includes(tokens, right))) {
                names.addAll(List.of(columnEndingAt(tokens, i - 1), columnEndingAt(tokens, right)));
            }
        }
    }

    /** Whether the column that ends at this index is one of them. */
    boolean includes(List<Token> text, int index) {
        String column = columnEndingAt(text, index);
        return text.get(index).kind() != Token.Kind.SYMBOL
                && names.stream()
                        .anyMatch(name ->
                                name.equals(column) || name.endsWith("." + column) || column.endsWith("." + name));
    }

    /** A subquery sees one range at a time, so it must neither cut the range short nor form groups that span ranges. */
    void requireWholeGroups() {
        int rangedDepth = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            rangedDepth = token.is(FROM) ? token.depth() : Math.min(rangedDepth, token.depth());
            if (token.depth() == 0 || token.depth() > rangedDepth) {
                continue;
            }
            if (token.is("LIMIT", "FETCH")) {
                throw new Refusal(
                        token.text() + " would apply to each range, and not to the whole table. Leave it out.");
            }
            if (token.is("GROUP") && !groupsByKey(i)) {
                throw new Refusal(
                        "A subquery's groups would be split over the ranges. Compare :from and :to with a column that it"
                                + " groups by, such as the member's id, and name the table with those keys with --table.");
            }
        }
    }

    /** A column's position is taken on trust. */
    private boolean groupsByKey(int group) {
        return IntStream.range(group + 2, tokens.size())
                .takeWhile(i -> tokens.get(i).depth() >= tokens.get(group).depth()
                        && !tokens.get(i).is("HAVING", "ORDER"))
                .anyMatch(i -> includes(tokens, i)
                        || (tokens.get(i).kind() == Token.Kind.NUMBER
                                && tokens.get(i - 1).is("BY", ",")));
    }

    private boolean follows(int index, List<String> words) {
        int start = index - words.size();
        return start > 1
                && IntStream.range(0, words.size())
                        .allMatch(i -> tokens.get(start + i).is(words.get(i)));
    }

    /** Such as {@code o.member_id}. */
    private static String columnEndingAt(List<Token> text, int index) {
        String table =
                index > 1 && text.get(index - 1).is(".") ? text.get(index - 2).name() + "." : "";
        return (table + text.get(index).name()).toLowerCase(Locale.ROOT);
    }
}
