package dev.custsync.sandbox.host;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import dev.custsync.broker.Loopback;
import java.util.Objects;
import org.testcontainers.containers.GenericContainer;

/** Starts containers that only this machine can reach. */
public final class Containers {
    private Containers() {}

    /** Publishes one port, on loopback. The host's port is fixed, so it survives a restart of the container. */
    public static int startOnLoopback(GenericContainer<?> container, int containerPort) {
        int port = Loopback.freePort();
        PortBinding binding =
                new PortBinding(Ports.Binding.bindIpAndPort(Loopback.HOST, port), ExposedPort.tcp(containerPort));
        container.withCreateContainerCmdModifier(command -> Objects.requireNonNull(command.getHostConfig())
                .withPublishAllPorts(false)
                .withPortBindings(binding));
        AtExit.close(container).start();
        return port;
    }
}
