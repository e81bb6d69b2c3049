package dev.custsync.sandbox.customers;

import java.util.List;

/** Made-up details that follow from the id alone, so that any stored row can be checked. They fit the legacy columns. */
public record SampleCustomer(String custId, String city, String name, String tel, int age) {
    public static final List<String> CITIES = List.of("北京", "上海", "深圳", "成都", "杭州", "Zürich", "São Paulo", "Oslo");

    private static final List<String> FAMILY_NAMES = List.of("王", "李", "张", "刘", "陈", "欧阳", "O'Neil ", "Müller ");
    private static final List<String> GIVEN_NAMES = List.of("伟", "芳", "秀英", "明", "静", "𠮷", "Zoë", "Ana");
    private static final List<String> ENDINGS = List.of("", "", "", "", "", "", "😀", "🌸");

    public static SampleCustomer of(String id) {
        return of(id, 0);
    }

    /** The customer after the API's data has changed {@code generation} times. Each change adds a year of age. */
    public static SampleCustomer of(String id, int generation) {
        long hash = hash(id);
        return new SampleCustomer(
                id,
                pick(CITIES, hash),
                pick(FAMILY_NAMES, hash >>> 3) + pick(GIVEN_NAMES, hash >>> 6) + pick(ENDINGS, hash >>> 9),
                Long.toString(13_000_000_000L + (hash >>> 12) % 6_000_000_000L),
                18 + (int) ((hash >>> 48) % 60) + generation);
    }

    /** The id of the sample customer in that row: {@code C0000001} for 1. */
    public static String id(long row) {
        String digits = Long.toString(row);
        return "C" + "0".repeat(Math.max(0, 7 - digits.length())) + digits;
    }

    private static String pick(List<String> choices, long hash) {
        return choices.get(Math.floorMod(hash, choices.size()));
    }

    /** Mixes well, so that neighbouring ids, and ids that differ only by case, get unrelated details. */
    private static long hash(String id) {
        long hash = 1;
        for (int i = 0; i < id.length(); i++) {
            hash = (hash + id.charAt(i)) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 29;
        }
        return hash;
    }
}
