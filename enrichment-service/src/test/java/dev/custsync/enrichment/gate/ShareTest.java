package dev.custsync.enrichment.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.custsync.enrichment.window.ShareAssignor;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.GroupSubscription;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Subscription;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;

class ShareTest {

    @Property(seed = "1", tries = 300)
    void theSharesAddUpToTheCeilingsAndNoConsumerWithPartitionsStarves(
            @ForAll @IntRange(min = 1, max = 24) int partitions,
            @ForAll @IntRange(min = 1, max = 30) int consumers,
            @ForAll @IntRange(min = 1, max = 300) int concurrency) {
        List<Share> shares = assign(partitions, consumers, concurrency).stream()
                .filter(mine -> !mine.isEmpty())
                .map(mine -> Share.of(mine, partitions, concurrency, 100))
                .toList();

        assertThat(shares.stream().mapToInt(Share::concurrency).sum()).isEqualTo(concurrency);
        assertThat(shares.stream().mapToDouble(Share::callsPerSecond).sum()).isCloseTo(100, within(1e-6));
        assertThat(shares).allMatch(share -> share.concurrency() > 0);
    }

    private static List<Set<Integer>> assign(int partitions, int consumers, int concurrency) {
        List<String> topics = List.of("live", "backfill");
        List<PartitionInfo> infos = topics.stream()
                .flatMap(topic -> IntStream.range(0, partitions)
                        .mapToObj(partition -> new PartitionInfo(topic, partition, null, new Node[0], new Node[0])))
                .toList();
        ShareAssignor assignor = new ShareAssignor();
        assignor.configure(Map.of("custsync.most-consumers", (IntSupplier) () -> concurrency));
        Map<String, Subscription> members = IntStream.range(0, consumers)
                .boxed()
                .collect(Collectors.toMap(member -> "member-" + member, member -> new Subscription(topics)));
        return assignor
                .assign(new Cluster("c", List.of(), infos, Set.of(), Set.of()), new GroupSubscription(members))
                .groupAssignment()
                .values()
                .stream()
                .map(assignment -> assignment.partitions().stream()
                        .map(TopicPartition::partition)
                        .collect(Collectors.toSet()))
                .toList();
    }
}
