package dev.custsync.system.campaign;

import dev.custsync.system.harness.Service;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Deals faults from a shuffled deck that holds each kind once, so that even a short campaign meets them all. */
final class Schedule {

    private static final int LONGEST_DELAY_MILLIS = 3_000;

    private Schedule() {}

    /** The same arguments give the same waves. The faults of one wave overlap. */
    static List<List<Fault>> waves(long seed, int faults, int overlap) {
        Random random = new Random(seed);
        List<Fault> deck = new ArrayList<>();
        while (deck.size() < faults) {
            deck.addAll(shuffledDeck(random));
        }
        deck.subList(faults, deck.size()).clear();
        List<List<Fault>> waves = new ArrayList<>();
        while (!deck.isEmpty()) {
            int size = Math.max(1 + random.nextInt(overlap), 1 + random.nextInt(overlap));
            Map<String, Fault> wave = new LinkedHashMap<>();
            for (Iterator<Fault> cards = deck.iterator(); cards.hasNext() && wave.size() < size; ) {
                Fault card = cards.next();
                if (wave.putIfAbsent(card.target(), card) == null) {
                    cards.remove();
                }
            }
            waves.add(List.copyOf(wave.values()));
        }
        return waves;
    }

    private static List<Fault> shuffledDeck(Random random) {
        List<Fault> deck = new ArrayList<>();
        for (Fault.Kind kind : Fault.Kind.values()) {
            boolean forEachService = kind.compareTo(Fault.Kind.FREEZE) <= 0;
            for (Service service : forEachService ? Service.EACH : List.of(Service.EACH.get(random.nextInt(3)))) {
                deck.add(new Fault(
                        kind, service, Duration.ofMillis(random.nextInt(LONGEST_DELAY_MILLIS)), random.nextLong()));
            }
        }
        Collections.shuffle(deck, random);
        return deck;
    }
}
