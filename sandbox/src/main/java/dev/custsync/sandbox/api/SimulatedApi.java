package dev.custsync.sandbox.api;

import dev.custsync.broker.Loopback;
import dev.custsync.broker.QuietLogs;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;

/**
 * A real HTTP server with the default API shape: {@code GET /customers?ids=a,b} gives a JSON array of
 * {@link dev.custsync.sandbox.customers.SampleCustomer}s. It keeps its own record, so a test can judge a caller
 * without trusting it.
 */
public final class SimulatedApi implements AutoCloseable {
    public static final int MAX_IDS = 10;

    static final String CUSTOMERS = "/customers?ids={ids}";

    private final Simulation simulation = new Simulation(System::nanoTime);
    private final Server server;
    private final int port;

    private SimulatedApi(String address, int port, Behaviour behaviour) {
        set(behaviour);
        QueuedThreadPool threads = new QueuedThreadPool(8, 2);
        threads.setName("simulated-api");
        threads.setDaemon(true);
        server = new Server(threads, new ScheduledExecutorScheduler("simulated-api-timer", true), null);
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setSendDateHeader(false);
        // The cache of parsed headers costs about 100 KB for each connection.
        http.setHeaderCacheSize(0);
        ServerConnector connector = new ServerConnector(server, 0, 1, new HttpConnectionFactory(http));
        connector.setHost(address);
        connector.setPort(port);
        connector.setAcceptQueueSize(4096);
        connector.setIdleTimeout(Duration.ofMinutes(10).toMillis());
        server.addConnector(connector);
        // Jetty serves a call on the thread that read it only if the handlers are fixed and none of them blocks.
        server.setDynamic(false);
        server.setHandler(
                new Handler.Sequence(false, List.of(new CustomersHandler(simulation), new ControlHandler(simulation))));
        LifeCycle.start(server);
        this.port = connector.getLocalPort();
    }

    /** Starts on a free loopback port, answering at once. */
    public static SimulatedApi start() {
        return start(Behaviour.instant());
    }

    public static SimulatedApi start(Behaviour behaviour) {
        return new SimulatedApi(Loopback.HOST, 0, behaviour);
    }

    public int port() {
        return port;
    }

    public String baseUrl() {
        return "http://" + Loopback.HOST + ":" + port;
    }

    /** The value for {@code custsync.api.url}. */
    public String urlTemplate() {
        return baseUrl() + CUSTOMERS;
    }

    /** Applies to calls that arrive from now on. */
    public void set(Behaviour behaviour) {
        simulation.change(old -> behaviour);
    }

    public void change(UnaryOperator<Behaviour> change) {
        simulation.change(change);
    }

    public CallRecord record() {
        return simulation.record();
    }

    /** In calls of any outcome. */
    public int timesAsked(String id) {
        return simulation.timesAsked(id);
    }

    public int timesAnswered(String id) {
        return simulation.timesAnswered(id);
    }

    /** Also starts the capacity schedule and the random draws afresh. */
    public void resetRecord() {
        simulation.resetRecord();
    }

    @Override
    public void close() {
        LifeCycle.stop(server);
    }

    /** Serves until the process is stopped. Prints {@code The simulated API listens on HOST:PORT} once it is ready. */
    public static void main(String[] args) throws InterruptedException {
        if (args.length == 0 || !String.join(" ", args).matches("\\d{1,5}( \\S+( \\d{1,9})?)?")) {
            System.err.println("Usage: SimulatedApi PORT [BIND_ADDRESS [LATENCY_MS]]   (port 0 takes a free one)");
            System.exit(2);
        }
        QuietLogs.install();
        String address = args.length > 1 ? args[1] : Loopback.HOST;
        Duration latency = Duration.ofMillis(args.length > 2 ? Long.parseLong(args[2]) : 0);
        SimulatedApi api = new SimulatedApi(
                address, Integer.parseInt(args[0]), Behaviour.instant().latency(latency));
        System.out.println("The simulated API listens on " + address + ":" + api.port);
        api.server.join();
    }
}
