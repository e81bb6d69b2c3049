package dev.custsync.enrichment.gate;

import static java.util.Objects.requireNonNullElse;

import dev.custsync.model.Control;
import dev.custsync.model.Rate;
import dev.custsync.model.ReplicaState;
import dev.custsync.runtime.kafka.ControlFeed;
import dev.custsync.runtime.kafka.TopicKeeper;
import dev.custsync.runtime.kafka.Topics;
import dev.custsync.runtime.settings.Settings;
import java.util.Objects;
import java.util.stream.Stream;

/** Passes on to the gate what the settings, the operator and the writers demand of this replica. */
public final class Orders {

    private final Gate gate;
    private final Settings settings;
    private final ControlFeed feed;
    private final TopicKeeper keeper;
    private final Topics topics;
    private int consumersInUse;

    public Orders(Gate gate, Settings settings, ControlFeed feed, TopicKeeper keeper) {
        this.gate = gate;
        this.settings = settings;
        this.feed = feed;
        this.keeper = keeper;
        this.topics = new Topics(settings);
        this.consumersInUse = Math.min(partitions(), settings.api().maxConcurrency());
    }

    /** From now on. A limit below the number of partitions needs them dealt out anew. */
    public void follow(Runnable rebalance) {
        feed.onPoll(() -> {
            apply();
            int consumers = Math.min(partitions(), concurrency());
            if (consumers != consumersInUse) {
                consumersInUse = consumers;
                rebalance.run();
            }
        });
    }

    /** The calls that the whole deployment may have in flight. */
    public int concurrency() {
        Control control = feed.control();
        Integer limit = control == null ? null : control.concurrency();
        return Math.min(settings.api().maxConcurrency(), requireNonNullElse(limit, Integer.MAX_VALUE));
    }

    public synchronized void apply() {
        Control control = feed.control();
        double rate = Stream.of(settings.api().maxRate(), control == null ? null : control.rate())
                .filter(Objects::nonNull)
                .mapToDouble(Rate::perSecond)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
        boolean unfit =
                feed.replicas(ReplicaState.Writer.class).values().stream().anyMatch(ReplicaState.Writer::unfit);
        gate.obey(control, Share.of(gate.partitions(), partitions(), concurrency(), rate), unfit);
    }

    private int partitions() {
        return Math.max(
                keeper.partitions(topics.live()).size(),
                keeper.partitions(topics.backfill()).size());
    }
}
