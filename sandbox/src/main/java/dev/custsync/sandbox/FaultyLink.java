package dev.custsync.sandbox;

import dev.custsync.broker.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.IOUtils;

/**
 * A TCP proxy between two loopback ports that fails as networks do. A silent connection passes neither bytes nor a
 * close in either direction; what was sent meanwhile arrives once the link heals.
 */
public final class FaultyLink implements AutoCloseable {
    private final ServerSocket listener;
    private final int targetPort;
    private final Set<Connection> connections = new HashSet<>();
    private boolean silenceNew;

    private FaultyLink(ServerSocket listener, int targetPort) {
        this.listener = listener;
        this.targetPort = targetPort;
    }

    /** Listens on a free port, and forwards to the given one. */
    public static FaultyLink to(int targetPort) {
        try {
            FaultyLink link = new FaultyLink(Loopback.listen(0), targetPort);
            background(link::acceptAll);
            return link;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    public synchronized int openConnections() {
        return connections.size();
    }

    /** Closes every open connection. New ones are not affected. */
    public synchronized void cut() {
        List.copyOf(connections).forEach(Connection::close);
    }

    /** Open connections go silent, while new ones work: a firewall has forgotten them. */
    public synchronized void silenceExisting() {
        connections.forEach(connection -> connection.silent = true);
    }

    /** Silences the one connection that the target sees coming from this port. */
    public synchronized void silenceFrom(int port) {
        connections.forEach(connection -> connection.silent |= connection.target.getLocalPort() == port);
    }

    /** New connections are accepted, but reach nobody. */
    public synchronized void silenceNew() {
        silenceNew = true;
    }

    /** Silences both open and new connections. */
    public synchronized void silence() {
        silenceExisting();
        silenceNew();
    }

    public synchronized void heal() {
        silenceNew = false;
        connections.forEach(connection -> connection.silent = false);
        notifyAll();
    }

    @Override
    public synchronized void close() {
        IOUtils.closeQuietly(listener);
        cut();
    }

    private void acceptAll() {
        try {
            while (true) {
                admit(new Connection(listener.accept()));
            }
        } catch (IOException e) {
            close();
        }
    }

    private synchronized void admit(Connection connection) {
        if (listener.isClosed()) {
            connection.close();
            return;
        }
        connection.silent = silenceNew;
        connections.add(connection);
        background(connection::run);
    }

    private static void background(Runnable task) {
        Thread thread = new Thread(task, "faulty-link");
        thread.setDaemon(true);
        thread.start();
    }

    /** Its state is guarded by the link's lock. */
    private final class Connection {
        private final Socket client;
        private final Socket target = new Socket();
        private boolean silent;
        private int openDirections = 2;

        Connection(Socket client) {
            this.client = client;
        }

        void run() {
            try {
                awaitVoice();
                target.connect(new InetSocketAddress(Loopback.address(), targetPort));
            } catch (IOException e) {
                close();
                return;
            }
            background(() -> forward(target, client));
            forward(client, target);
        }

        private void forward(Socket from, Socket to) {
            byte[] buffer = new byte[16 * 1024];
            try {
                to.setTcpNoDelay(true);
                int length;
                while ((length = from.getInputStream().read(buffer)) >= 0) {
                    awaitVoice();
                    to.getOutputStream().write(buffer, 0, length);
                }
                awaitVoice();
                to.shutdownOutput();
                directionEnded();
            } catch (IOException e) {
                awaitVoice();
                close();
            }
        }

        private void awaitVoice() {
            synchronized (FaultyLink.this) {
                try {
                    while (silent) {
                        FaultyLink.this.wait();
                    }
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    close();
                }
            }
        }

        private void directionEnded() {
            synchronized (FaultyLink.this) {
                if (--openDirections == 0) {
                    close();
                }
            }
        }

        void close() {
            synchronized (FaultyLink.this) {
                IOUtils.closeQuietly(client, target);
                connections.remove(this);
                silent = false;
                FaultyLink.this.notifyAll();
            }
        }
    }
}
