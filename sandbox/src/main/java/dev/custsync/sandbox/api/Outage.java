package dev.custsync.sandbox.api;

/** The reply that everyone gets while the API is out. Status 0 stands for no reply at all. */
public record Outage(int status, String body) {
    public static Outage status(int status) {
        return new Outage(status, "{\"error\":\"out of service\"}");
    }

    /** HTTP 200 with an error object in place of the customers. */
    public static Outage errorUnder200() {
        return new Outage(200, "{\"code\":40001,\"error\":\"quota exceeded\"}");
    }

    /** HTTP 200 with an empty array, as if nobody existed. */
    public static Outage nobodyFound() {
        return new Outage(200, "[]");
    }

    /** Calls get no reply until the outage ends, and then a 503. They do not count as in flight. */
    public static Outage hang() {
        return new Outage(0, "");
    }

    boolean hangs() {
        return status == 0;
    }
}
