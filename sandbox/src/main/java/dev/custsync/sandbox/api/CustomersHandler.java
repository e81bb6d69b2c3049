package dev.custsync.sandbox.api;

import dev.custsync.sandbox.api.Simulation.Accepted;
import dev.custsync.sandbox.api.Simulation.Fate;
import dev.custsync.sandbox.api.Simulation.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Serves {@code GET /customers?ids=a,b}. A call that waits holds a timer, never a thread. */
final class CustomersHandler extends Handler.Abstract.NonBlocking {
    private static final Duration HANG_CHECK = Duration.ofMillis(250);

    private final Simulation simulation;

    CustomersHandler(Simulation simulation) {
        this.simulation = simulation;
    }

    @Override
    public boolean handle(Request request, Response response, Callback done) {
        if (!request.getHttpURI().getPath().equals("/customers")
                || !request.getMethod().equals("GET")) {
            return false;
        }
        Fate fate = simulation.arrive(ids(request));
        if (fate instanceof Accepted call) {
            if (call.delayNanos() <= 0) {
                reply(call, response, done);
            } else {
                later(call.delayNanos(), () -> reply(call, response, done));
            }
        } else if (fate instanceof Refusal refusal) {
            if (refusal.retryAfterSeconds() > 0) {
                response.getHeaders().put(HttpHeader.RETRY_AFTER, refusal.retryAfterSeconds());
            }
            Json.sendText(response, refusal.status(), refusal.body(), done);
        } else {
            hang(response, done);
        }
        return true;
    }

    /** As with many real APIs, a call with a misnamed parameter asks for nobody, and gets {@code 200 []}. */
    private static List<String> ids(Request request) {
        List<String> ids = new ArrayList<>(SimulatedApi.MAX_IDS);
        for (String joined : Request.extractQueryParameters(request).getValuesOrEmpty("ids")) {
            if (!joined.isEmpty()) {
                ids.addAll(Arrays.asList(joined.split(",", -1)));
            }
        }
        return ids;
    }

    private void reply(Accepted call, Response response, Callback done) {
        simulation.finish(call);
        if (call.fails()) {
            Json.sendText(response, 500, "{\"error\":\"internal error\"}", done);
        } else {
            Json.sendValue(response, 200, call.customers(), done);
        }
    }

    private void hang(Response response, Callback done) {
        Outage outage = simulation.behaviour().outage;
        if (outage != null && outage.hangs()) {
            later(HANG_CHECK.toNanos(), () -> hang(response, done));
        } else {
            Json.sendText(response, 503, Outage.status(503).body(), done);
        }
    }

    private void later(long nanos, Runnable task) {
        getServer().getScheduler().schedule(task, nanos, TimeUnit.NANOSECONDS);
    }
}
