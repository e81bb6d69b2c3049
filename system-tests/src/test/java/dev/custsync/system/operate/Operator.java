package dev.custsync.system.operate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.model.Messages;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Output;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Replica;
import java.time.Duration;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The client commands, aimed at one producer. */
record Operator(Installation it, Replica producer) {

    Output run(String command, String... arguments) {
        return it.cli(
                command,
                Stream.concat(Stream.of("--url", producer.url()), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    /** What a command that succeeds prints. */
    String say(String command, String... arguments) {
        return run(command, arguments).success();
    }

    JsonNode json(String command, String... arguments) {
        return Messages.JSON.readTree(say(
                command,
                Stream.concat(Stream.of("--json"), Stream.of(arguments)).toArray(String[]::new)));
    }

    /** What a command that is refused as bad usage says. */
    String refusal(String command, String... arguments) {
        Output output = run(command, arguments);
        assertThat(output.exitCode()).as(output.toString()).isEqualTo(2);
        return output.err();
    }

    void awaitStatus(String... phrases) {
        Patience.await().untilAsserted(() -> assertThat(say("status")).contains(phrases));
    }

    /** Waits until calls have stopped, requires that they stay so, and returns their number. */
    long awaitSilence() {
        Patience.await().until(() -> {
            long before = it.api().record().calls();
            Patience.holds(Duration.ofSeconds(1), () -> {});
            return it.api().record().calls() == before;
        });
        long calls = it.api().record().calls();
        Patience.holds(
                Duration.ofSeconds(2),
                () -> assertThat(it.api().record().calls()).isEqualTo(calls));
        return calls;
    }
}
