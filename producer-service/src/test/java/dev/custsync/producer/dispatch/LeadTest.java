package dev.custsync.producer.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.runtime.settings.SettingsFile;
import dev.custsync.runtime.settings.SettingsReader;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LeadTest {

    private static final long SECOND = 1_000_000_000;

    @Test
    void theLeadGrowsWithThePipelinesSpeedUpToABoundAndShrinksInAnOutage() {
        Lead lead = lead(Map.of());
        assertThat(lead.room()).isEqualTo(20_000);

        for (int second = 1; second <= 10; second++) {
            lead.published(lead.room());
            lead.measured(0, second * SECOND);
        }
        assertThat(lead.room()).isEqualTo(200_000);

        lead.published(30_000);
        lead.measured(30_000, 20 * SECOND);
        assertThat(lead.room()).isZero();
    }

    @Test
    void aPacedRunQueuesOnlyAFewSecondsOfItsPace() {
        assertThat(lead(Map.of("custsync.runs.max-rows-per-second", 100)).room())
                .isEqualTo(420);
    }

    private static Lead lead(Map<String, ?> settings) {
        return new Lead(SettingsReader.read(SettingsFile.of(settings)), 0, 0);
    }
}
