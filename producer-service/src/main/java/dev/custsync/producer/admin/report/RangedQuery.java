package dev.custsync.producer.admin.report;

import dev.custsync.producer.admin.sql.Token;
import dev.custsync.producer.admin.sql.UserSql;
import dev.custsync.producer.admin.web.Refusal;
import dev.custsync.producer.scan.KeyRange;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A SELECT whose results for the ranges of a table add up to its result for the whole table. What cannot add up, such
 * as an average or a LIMIT, is refused, since its sum would look just as plausible.
 *
 * @param summed for each column, whether it is a COUNT or a SUM; the others form the group
 * @param table the first one that it names
 */
record RangedQuery(List<Token> tokens, List<Boolean> summed, String table) {

    static final String FROM = ":FROM";
    static final String TO = ":TO";
    private static final String[] AGGREGATES = {"COUNT", "SUM", "AVG", "MIN", "MAX", "GROUP_CONCAT"};

    static RangedQuery parse(String sql) {
        List<Token> tokens = UserSql.checked(sql);
        if (tokens.isEmpty() || !tokens.get(0).is("SELECT", "WITH")) {
            throw new Refusal("The query has to be one SELECT.");
        }
        Set<String> placeholders = tokens.stream()
                .filter(token -> token.kind() == Token.Kind.PLACEHOLDER)
                .map(token -> token.text().toUpperCase(Locale.ROOT))
                .collect(Collectors.toSet());
        if (!placeholders.equals(Set.of(FROM, TO))) {
            throw new Refusal(
                    "The query needs the placeholders :from and :to, and no others, as in WHERE id BETWEEN :from AND :to.");
        }
        RangedColumns ranged = new RangedColumns(tokens);
        for (Token token : tokens) {
            if (token.depth() == 0
                    && token.is(
                            "LIMIT", "FETCH", "HAVING", "UNION", "EXCEPT", "INTERSECT", "DISTINCT", "ROLLUP", "OVER")) {
                throw new Refusal("The results of the ranges cannot be added up with " + token.text()
                        + " in the outer SELECT. Leave it out, or move it into a subquery that works on single keys.");
            }
        }
        ranged.requireWholeGroups();
        List<Boolean> summed =
                columns(tokens).stream().map(column -> isSummed(column, ranged)).toList();
        if (!summed.contains(true)) {
            throw new Refusal("The outer SELECT needs a COUNT(...) or SUM(...) column to add up.");
        }
        return new RangedQuery(tokens, summed, firstTable(tokens));
    }

    String sql(KeyRange range) {
        return UserSql.text(
                tokens,
                name -> (name.equalsIgnoreCase(FROM) ? range.after().add(BigInteger.ONE) : range.last()).toString());
    }

    private static List<List<Token>> columns(List<Token> tokens) {
        List<List<Token>> columns = new ArrayList<>();
        for (Token token : tokens) {
            boolean outer = token.depth() == 0;
            if (outer && token.is("FROM")) {
                break;
            } else if (outer && (token.is("SELECT") || (token.is(",") && !columns.isEmpty()))) {
                columns.add(new ArrayList<>());
            } else if (!columns.isEmpty()) {
                columns.get(columns.size() - 1).add(token);
            }
        }
        return columns;
    }

    private static boolean isSummed(List<Token> column, RangedColumns ranged) {
        if (column.isEmpty() || column.get(column.size() - 1).is("*")) {
            throw new Refusal("Name each column of the outer SELECT.");
        }
        if (IntStream.range(1, column.size())
                .noneMatch(i -> column.get(i).is("(") && column.get(i - 1).is(AGGREGATES))) {
            return false;
        }
        String outline = column.stream()
                .filter(token -> token.depth() == 0)
                .map(token ->
                        token.kind() == Token.Kind.SYMBOL || token.is("COUNT", "SUM", "AS") ? token.text() : "name")
                .collect(Collectors.joining(" "));
        boolean whole = outline.matches("(?i)(count|sum) \\( \\)( as)?( name| count| sum)?");
        int close = column.stream()
                .map(token -> token.depth() == 0 && token.is(")"))
                .toList()
                .indexOf(true);
        // Different ranges share no value of the column that they divide.
        if (!whole
                || (column.get(2).is("DISTINCT")
                        && !(column.get(0).is("COUNT") && ranged.includes(column, close - 1)))) {
            throw new Refusal(
                    "The column " + UserSql.text(column, name -> name).strip() + " cannot be added up over ranges."
                            + " Select plain COUNT(...) and SUM(...) columns; DISTINCT works only on the column that :from is compared with.");
        }
        return true;
    }

    private static String firstTable(List<Token> tokens) {
        // EXTRACT(YEAR FROM day) names no table.
        Set<Integer> selecting = new HashSet<>();
        for (int i = 0; i + 1 < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.is("SELECT")) {
                selecting.add(token.depth());
            } else if (token.is("FROM")
                    && selecting.remove(token.depth())
                    && !tokens.get(i + 1).is("(")) {
                return tokens.get(i + 1).name();
            }
        }
        throw new Refusal("The query names no table.");
    }
}
