package dev.custsync.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.custsync.broker.Loopback;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FaultyLinkTest {
    @AutoClose
    private final ServerSocket server = Loopback.listen(0);

    @AutoClose
    private final FaultyLink link = FaultyLink.to(server.getLocalPort());

    FaultyLinkTest() throws IOException {}

    @Test
    void aCutClosesBothEnds() throws IOException {
        try (Socket near = connect();
                Socket far = server.accept()) {
            assertPasses(near, far);
            assertPasses(far, near);

            link.cut();

            assertThat(read(near)).isEqualTo(-1);
            assertThat(read(far)).isEqualTo(-1);
        }
    }

    @Test
    void aSilentConnectionHoldsBytesAndItsCloseUntilHealedWhileNewOnesWork() throws IOException {
        try (Socket near = connect();
                Socket far = server.accept()) {
            link.silenceExisting();
            near.getOutputStream().write(7);
            near.shutdownOutput();

            far.setSoTimeout(200);
            assertThatThrownBy(() -> far.getInputStream().read()).isInstanceOf(SocketTimeoutException.class);
            try (Socket newNear = connect();
                    Socket newFar = server.accept()) {
                assertPasses(newNear, newFar);
            }

            link.heal();
            assertThat(read(far)).isEqualTo(7);
            assertThat(read(far)).isEqualTo(-1);
        }
    }

    @Test
    void aNewConnectionReachesNobodyUntilHealed() throws IOException {
        link.silenceNew();
        try (Socket near = connect()) {
            server.setSoTimeout(200);
            assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);

            link.heal();
            server.setSoTimeout(30_000);
            try (Socket far = server.accept()) {
                assertPasses(near, far);
            }
        }
    }

    private Socket connect() throws IOException {
        return new Socket(server.getInetAddress(), link.port());
    }

    private static void assertPasses(Socket from, Socket to) throws IOException {
        from.getOutputStream().write(42);
        assertThat(read(to)).isEqualTo(42);
    }

    private static int read(Socket socket) throws IOException {
        socket.setSoTimeout(30_000);
        return socket.getInputStream().read();
    }
}
