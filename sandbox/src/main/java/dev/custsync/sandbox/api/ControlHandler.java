package dev.custsync.sandbox.api;

import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Lets another process steer the API and read its record.
 *
 * <pre>
 * GET, PUT    /control/behaviour        a {@link Behaviour}, such as {"latency": "PT0.1S"}
 * GET, DELETE /control/record           the {@link CallRecord}
 * GET         /control/asked?id=X       how often that id was asked
 * GET         /control/answered?id=X    and answered
 * </pre>
 */
final class ControlHandler extends Handler.Abstract.NonBlocking {
    private final Simulation simulation;

    ControlHandler(Simulation simulation) {
        this.simulation = simulation;
    }

    @Override
    public boolean handle(Request request, Response response, Callback done) {
        switch (request.getMethod() + " " + request.getHttpURI().getPath()) {
            // Reading a body blocks, which the thread that serves every connection must not.
            case "PUT /control/behaviour" -> request.getContext().execute(() -> setBehaviour(request, response, done));
            case "GET /control/behaviour" -> Json.sendValue(response, 200, simulation.behaviour(), done);
            case "GET /control/record" -> Json.sendValue(response, 200, simulation.record(), done);
            case "DELETE /control/record" -> {
                simulation.resetRecord();
                Json.sendValue(response, 200, simulation.record(), done);
            }
            case "GET /control/asked" -> Json.sendValue(response, 200, simulation.timesAsked(id(request)), done);
            case "GET /control/answered" -> Json.sendValue(response, 200, simulation.timesAnswered(id(request)), done);
            default -> {
                return false;
            }
        }
        return true;
    }

    private static String id(Request request) {
        return String.join(",", Request.extractQueryParameters(request).getValuesOrEmpty("id"));
    }

    private void setBehaviour(Request request, Response response, Callback done) {
        try {
            Behaviour behaviour = Json.MAPPER.readValue(Content.Source.asInputStream(request), Behaviour.class);
            simulation.change(old -> Objects.requireNonNull(behaviour, "expected a JSON object"));
            Json.sendValue(response, 200, behaviour, done);
        } catch (RuntimeException e) {
            Json.sendValue(response, 400, Map.of("error", "Not a behaviour: " + e.getMessage()), done);
        }
    }
}
