package dev.custsync.cli.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.custsync.runtime.SetupException;
import java.time.Instant;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayCommandTest {

    private static final ZonedDateTime NOW = ZonedDateTime.parse("2026-03-02T12:00+08:00[Asia/Shanghai]");

    @ParameterizedTest
    @CsvSource({
        "2026-03-01, 2026-02-28T16:00:00Z",
        "2026-03-01 08:00, 2026-03-01T00:00:00Z",
        "2026-03-01T08:00:05Z, 2026-03-01T08:00:05Z",
        "2026-03-01T08:00+01:00, 2026-03-01T07:00:00Z",
        "2h, 2026-03-02T02:00:00Z"
    })
    void aTimeWithoutAZoneIsThisMachines(String text, Instant expected) {
        assertThat(ReplayCommand.instant(text, NOW)).isEqualTo(expected);
    }

    @Test
    void anAmbiguousDateIsRefused() {
        assertThatThrownBy(() -> ReplayCommand.instant("01/03/2026", NOW)).isInstanceOf(SetupException.class);
    }
}
