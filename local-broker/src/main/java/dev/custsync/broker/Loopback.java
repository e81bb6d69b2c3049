package dev.custsync.broker;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** The one address that local servers listen on, and its ports. */
public final class Loopback {
    public static final String HOST = "127.0.0.1";

    private Loopback() {}

    /** A port that was free a moment ago, for servers that must be told theirs before they bind. */
    public static int freePort() {
        try (ServerSocket socket = listen(0)) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Listens on the port, or on a free one for 0. */
    public static ServerSocket listen(int port) throws IOException {
        return new ServerSocket(port, 256, address());
    }

    /** Always IPv4, also in a JVM that prefers IPv6. */
    public static InetAddress address() throws IOException {
        return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    }
}
