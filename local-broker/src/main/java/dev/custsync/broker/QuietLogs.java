package dev.custsync.broker;

/** Logging for a {@code main} that runs without Spring Boot. */
public final class QuietLogs {
    private QuietLogs() {}

    /** Logs errors only, or from {@code LOG_LEVEL} up. Has no effect once anything has asked for a logger. */
    public static void install() {
        System.getProperties().putIfAbsent("logback.configurationFile", "dev/custsync/broker/logback-quiet.xml");
    }
}
