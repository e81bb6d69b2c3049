package dev.custsync.enrichment.api.http;

import dev.custsync.runtime.settings.ApiSettings;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.ProxyAuthenticationProtocolHandler;
import org.eclipse.jetty.client.WWWAuthenticationProtocolHandler;
import org.eclipse.jetty.http.HttpCookieStore;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslOptions;

/** Sets up Jetty's client to do nothing unasked: no redirects, no cookies, no answers to challenges. */
final class JettyClients {

    private JettyClients() {}

    static HttpClient start(ApiSettings settings, @Nullable SslBundle ssl) {
        // Every call's reply may hold a thread while it waits for memory.
        QueuedThreadPool threads = new QueuedThreadPool(settings.maxConcurrency() + 16, 2);
        threads.setName("api-http");
        threads.setDaemon(true);
        HttpClient client = new HttpClient();
        client.setExecutor(threads);
        client.setScheduler(new ScheduledExecutorScheduler("api-timeouts", true));
        client.setFollowRedirects(false);
        client.setHttpCookieStore(new HttpCookieStore.Empty());
        client.setUserAgentField(new HttpField(HttpHeader.USER_AGENT, "custsync"));
        client.setMaxConnectionsPerDestination(settings.maxConcurrency() + 1);
        client.setMaxRequestsQueuedPerDestination(2 * settings.maxConcurrency() + 16);
        client.setMaxRequestHeadersSize(256 * 1024);
        client.setMaxResponseHeadersSize(64 * 1024);
        client.setConnectTimeout(Math.min(10_000, settings.timeout().toMillis()));
        if (ssl != null) {
            client.setSslContextFactory(tls(ssl));
        }
        LifeCycle.start(client);
        client.getProtocolHandlers().remove(WWWAuthenticationProtocolHandler.NAME);
        client.getProtocolHandlers().remove(ProxyAuthenticationProtocolHandler.NAME);
        return client;
    }

    private static SslContextFactory.Client tls(SslBundle ssl) {
        SslContextFactory.Client tls = new SslContextFactory.Client();
        tls.setSslContext(ssl.createSslContext());
        SslOptions options = ssl.getOptions();
        if (options.getCiphers() != null) {
            tls.setIncludeCipherSuites(options.getCiphers());
        }
        if (options.getEnabledProtocols() != null) {
            tls.setIncludeProtocols(options.getEnabledProtocols());
        }
        return tls;
    }
}
