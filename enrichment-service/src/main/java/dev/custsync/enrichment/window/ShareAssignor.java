package dev.custsync.enrichment.window;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Configurable;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;

/**
 * Gives a consumer the same partition of both request topics, and uses no more consumers than there may be calls in
 * flight: a replica whose partitions had no share of the limit would hold their requests forever.
 *
 * <p>It rebalances eagerly. Nobody gets a partition before everybody has drained theirs, so shares never overlap.
 */
public final class ShareAssignor implements ConsumerPartitionAssignor, Configurable {

    /** The consumer property that holds an {@link IntSupplier} of the deployment's limit. */
    static final String MOST_CONSUMERS = "custsync.most-consumers";

    private IntSupplier mostConsumers = () -> Integer.MAX_VALUE;

    @Override
    public void configure(Map<String, ?> configs) {
        mostConsumers = (IntSupplier) requireNonNull(configs.get(MOST_CONSUMERS));
    }

    @Override
    public String name() {
        return "custsync";
    }

    @Override
    public GroupAssignment assign(Cluster cluster, GroupSubscription group) {
        Map<String, Subscription> subscriptions = group.groupSubscription();
        List<String> members = subscriptions.keySet().stream().sorted().toList();
        int used = Math.min(members.size(), mostConsumers.getAsInt());
        List<PartitionInfo> partitions = subscriptions.values().stream()
                .flatMap(subscription -> subscription.topics().stream())
                .distinct()
                .flatMap(topic -> cluster.partitionsForTopic(topic).stream())
                .toList();
        Map<String, Assignment> assignments = new HashMap<>();
        for (int i = 0; i < members.size(); i++) {
            int member = i;
            assignments.put(
                    members.get(i),
                    new Assignment(partitions.stream()
                            .filter(partition -> partition.partition() % used == member)
                            .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                            .toList()));
        }
        return new GroupAssignment(assignments);
    }
}
