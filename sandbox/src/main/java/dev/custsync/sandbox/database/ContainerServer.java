package dev.custsync.sandbox.database;

import dev.custsync.sandbox.host.Containers;
import org.testcontainers.mysql.MySQLContainer;

/** MySQL in a Docker container. */
final class ContainerServer implements Server {
    private final MySQLContainer container;
    private final int port;

    ContainerServer(DatabaseOptions options, String password) {
        container = new MySQLContainer("mysql:8.4")
                .withUsername(USERNAME)
                .withPassword(password)
                .withCommand(options.serverArguments().toArray(String[]::new));
        port = Containers.startOnLoopback(container, MySQLContainer.MYSQL_PORT);
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public String client() {
        return "mysql";
    }

    @Override
    public void requireRunning() {
        if (!container.isRunning()) {
            throw new IllegalStateException("The database's container has stopped:\n" + container.getLogs());
        }
    }

    @Override
    public void kill() {
        if (container.isRunning()) {
            container
                    .getDockerClient()
                    .killContainerCmd(container.getContainerId())
                    .exec();
        }
    }

    @Override
    public void relaunch() {
        container
                .getDockerClient()
                .startContainerCmd(container.getContainerId())
                .exec();
    }

    @Override
    public void close() {
        container.stop();
    }
}
