package dev.custsync.system.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.broker.LocalBroker;
import dev.custsync.broker.Loopback;
import dev.custsync.broker.QuietLogs;
import dev.custsync.sandbox.FaultyLink;
import dev.custsync.system.harness.ChildJvm;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Service;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/** A broker in a process of its own, which all clients reach through a link that can fail. */
public final class LinkedBroker implements AutoCloseable {

    private final int port = Loopback.freePort();
    private final FaultyLink link = FaultyLink.to(port);
    private final Installation it;
    private final Path data;
    private ChildJvm process;

    LinkedBroker(Installation it) {
        this.it = it;
        this.data = it.newFile("kafka");
        start();
    }

    /** The arguments are the data folder, the port to listen on, and the port that clients are told to use. */
    public static void main(String[] args) throws InterruptedException {
        QuietLogs.install();
        LocalBroker.start(
                Path.of(args[0]),
                Integer.parseInt(args[1]),
                Map.of("advertised.listeners", "CLIENT://" + Loopback.HOST + ":" + args[2]));
        System.out.println("The broker is ready");
        new CountDownLatch(1).await();
    }

    FaultyLink link() {
        return link;
    }

    String address() {
        return Loopback.HOST + ":" + link.port();
    }

    void killAndRestart() {
        process.kill();
        start();
    }

    private void start() {
        String classPath =
                "target/test-classes" + File.pathSeparator + Service.ALL.jar().resolveSibling("lib") + "/*";
        process = new ChildJvm(
                List.of("-cp", classPath, getClass().getName(), data.toString(), "" + port, "" + link.port()),
                it.newFile("broker.log"),
                port);
        Patience.await()
                .failFast(() ->
                        assertThat(process.isRunning()).as(process::output).isTrue())
                .until(() -> process.output().contains("The broker is ready"));
    }

    @Override
    public void close() {
        process.kill();
        link.close();
    }
}
