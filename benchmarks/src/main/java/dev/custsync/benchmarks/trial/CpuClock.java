package dev.custsync.benchmarks.trial;

import java.time.Duration;

/** The CPU time of a process. Once that has ended, it stays at the last reading. */
final class CpuClock {

    private final ProcessHandle process;
    private Duration last = Duration.ZERO;

    CpuClock(ProcessHandle process) {
        this.process = process;
    }

    double seconds() {
        last = process.info()
                .totalCpuDuration()
                .filter(now -> now.compareTo(last) > 0)
                .orElse(last);
        return last.toNanos() / 1e9;
    }
}
