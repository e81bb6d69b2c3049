package dev.custsync.enrichment.api.request;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text with holes. It is cut up once, so a value that looks like a hole is never taken for one. */
record Template(List<String> literals, List<Hole> holes) {

    private static final Pattern HOLE = Pattern.compile("\\{([\\p{L}\\p{N}_$-][\\p{L}\\p{N}_$ -]*)(:url)?}");

    /** Where a hole is, which decides how its value is escaped. */
    enum Place {
        URL,
        HEADER,
        /** Part of a JSON string. */
        IN_STRING,
        /** A JSON string of its own; the quotes belong to the hole. */
        WHOLE_STRING,
        /** JSON, outside any string. */
        BARE
    }

    /** With {@code urlEncoded}, written {@code {id:url}}, the value is percent-encoded before it is escaped. */
    record Hole(String name, Place place, boolean urlEncoded) {}

    static Template plain(String text, Place place, Predicate<String> isHole) {
        return cut(text, isHole, before -> place);
    }

    static Template json(String text, Predicate<String> isHole) {
        return cut(text, isHole, before -> {
            int opening = openQuote(before);
            return opening < 0 ? Place.BARE : opening == before.length() - 1 ? Place.WHOLE_STRING : Place.IN_STRING;
        });
    }

    private static Template cut(String text, Predicate<String> isHole, Function<String, Place> placeAfter) {
        List<String> literals = new ArrayList<>();
        List<Hole> holes = new ArrayList<>();
        int from = 0;
        for (Matcher hole = HOLE.matcher(text); hole.find(); ) {
            if (!isHole.test(hole.group(1))) {
                continue;
            }
            Place place = placeAfter.apply(text.substring(0, hole.start()));
            if (place == Place.WHOLE_STRING && !text.startsWith("\"", hole.end())) {
                place = Place.IN_STRING;
            }
            int quote = place == Place.WHOLE_STRING ? 1 : 0;
            literals.add(text.substring(from, hole.start() - quote));
            holes.add(new Hole(hole.group(1), place, hole.group(2) != null));
            from = hole.end() + quote;
        }
        literals.add(text.substring(from));
        return new Template(literals, holes);
    }

    /** The index of the quote that opens the string in which this JSON ends, or -1. */
    private static int openQuote(String json) {
        int opening = -1;
        boolean escaped = false;
        for (int i = 0; i < json.length(); i++) {
            if (json.charAt(i) == '"' && !escaped) {
                opening = opening < 0 ? i : -1;
            }
            escaped = !escaped && json.charAt(i) == '\\';
        }
        return opening;
    }

    Template mapLiterals(UnaryOperator<String> change) {
        return new Template(literals.stream().map(change).toList(), holes);
    }

    String fill(Function<Hole, String> values) {
        StringBuilder text = new StringBuilder(literals.get(0));
        for (int i = 0; i < holes.size(); i++) {
            text.append(values.apply(holes.get(i))).append(literals.get(i + 1));
        }
        return text.toString();
    }
}
