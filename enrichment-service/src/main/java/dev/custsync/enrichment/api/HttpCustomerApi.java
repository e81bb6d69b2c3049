package dev.custsync.enrichment.api;

import static dev.custsync.model.api.CallFailedException.Kind.SUSPECT;
import static dev.custsync.model.api.CallFailedException.Kind.UNAVAILABLE;

import dev.custsync.enrichment.api.http.HttpCall;
import dev.custsync.enrichment.api.http.Reply;
import dev.custsync.enrichment.api.http.Transport;
import dev.custsync.enrichment.api.reply.ReplyParser;
import dev.custsync.enrichment.api.reply.ReplyReader;
import dev.custsync.enrichment.api.reply.Statuses;
import dev.custsync.enrichment.api.request.RequestTemplate;
import dev.custsync.enrichment.api.token.Lease;
import dev.custsync.enrichment.api.token.Tokens;
import dev.custsync.model.api.Answer;
import dev.custsync.model.api.CallFailedException;
import dev.custsync.model.api.Customer;
import dev.custsync.model.api.CustomerApi;
import dev.custsync.runtime.settings.ApiSettings;
import dev.custsync.runtime.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.SslBundle;
import tools.jackson.databind.JsonNode;

/** The HTTP API that the settings describe. */
public final class HttpCustomerApi implements CustomerApi, AutoCloseable {

    /** Sees a call as it happens, secrets included. */
    public interface Observer {

        default void sending(HttpCall call, String token) {}

        default void received(Reply reply) {}

        default void parsed(JsonNode reply) {}
    }

    private static final Observer NOBODY = new Observer() {};

    private final RequestTemplate template;
    private final ReplyParser parser;
    private final ReplyReader reader;
    private final Transport transport;
    private final @Nullable Tokens tokens;

    HttpCustomerApi(Settings settings, @Nullable SslBundle ssl, LongSupplier clock) {
        ApiSettings api = settings.api();
        ApiSettings.Token token = api.token();
        this.template = RequestTemplate.ofApi(api, settings.source().extra());
        HttpCall tokenCall = token == null ? null : RequestTemplate.ofToken(token);
        this.parser = new ReplyParser(api);
        this.reader = new ReplyReader(api);
        // After all that can refuse the settings, since it starts threads.
        this.transport = new Transport(api, ssl);
        this.tokens =
                token == null || tokenCall == null ? null : new Tokens(token, tokenCall, transport, parser, clock);
    }

    @Override
    public Map<String, Answer> ask(List<Customer> customers) throws CallFailedException, InterruptedException {
        return ask(customers, NOBODY);
    }

    public Map<String, Answer> ask(List<Customer> customers, Observer observer)
            throws CallFailedException, InterruptedException {
        Lease lease = tokens == null ? null : tokens.current();
        String token = lease == null ? "" : lease.value();
        HttpCall call = template.fill(customers, token);
        observer.sending(call, token);
        try (Reply reply = transport.send(call)) {
            observer.received(reply);
            boolean refused = reply.status() == 400 || reply.status() == 401 || reply.status() == 403;
            try {
                Statuses.requireSuccess(reply);
                JsonNode json = parser.parse(reply);
                observer.parsed(json);
                // An error object in place of the items is a refusal too.
                refused = true;
                Map<String, Answer> answers = reader.read(json, customers);
                if (lease != null) {
                    lease.succeeded();
                }
                return answers;
            } catch (CallFailedException e) {
                boolean tokenAtFault =
                        refused && tokens != null && lease != null && tokens.refused(lease, reply.status() == 401);
                throw tokenAtFault && e.kind() == SUSPECT ? new CallFailedException(UNAVAILABLE, e.reason()) : e;
            }
        }
    }

    @Override
    public Optional<String> objectionTo(Customer customer) {
        return template.objectionTo(customer);
    }

    @Override
    public void close() {
        transport.close();
    }
}
