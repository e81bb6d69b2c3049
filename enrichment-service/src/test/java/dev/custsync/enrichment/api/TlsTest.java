package dev.custsync.enrichment.api;

import static dev.custsync.model.api.CallFailedException.Kind.UNAVAILABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import dev.custsync.model.api.CustomerApi;
import dev.custsync.runtime.SetupException;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLParameters;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundleKey;
import org.springframework.boot.ssl.jks.JksSslStoreBundle;
import org.springframework.boot.ssl.jks.JksSslStoreDetails;

/** One private certificate for 127.0.0.1 serves as the authority, the server's and the client's. */
class TlsTest extends ClientFixture {

    private static final String PASSWORD = "changeit";
    private static JksSslStoreDetails store;

    @BeforeAll
    static void makeCertificate(@TempDir Path folder) throws Exception {
        String file = folder.resolve("private.p12").toString();
        ProcessBuilder keytool = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file);
        String options = "-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass " + PASSWORD;
        keytool.command().addAll(List.of(options.split(" ", -1)));
        assertThat(keytool.start().waitFor()).isZero();
        store = JksSslStoreDetails.forLocation(file).withPassword(PASSWORD);
    }

    @Test
    void aPrivateAuthorityIsTrustedOnlyThroughABundle() throws Exception {
        String base = https(false).base();

        assertThat(client(base, bundle(null)).ask(customers("a"))).isEmpty();
        assertThat(failure(client("url=" + base + "/c?ids={ids}"), "a")).satisfies(failure -> {
            assertThat(failure.kind()).isEqualTo(UNAVAILABLE);
            assertThat(failure.reason()).contains("custsync.api.ssl-bundle");
        });
    }

    @Test
    void aCertificateForAnotherNameIsRefused() {
        LocalServer https = https(false);

        assertThat(failure(client(https.base().replace("127.0.0.1", "localhost"), bundle(null)), "a")
                        .kind())
                .isEqualTo(UNAVAILABLE);
        assertThat(https.calls).isEmpty();
    }

    @Test
    void theBundlesKeyIsTheClientCertificate() throws Exception {
        String base = https(true).base();

        assertThat(client(base, bundle(store)).ask(customers("a"))).isEmpty();
        assertThat(failure(client(base, bundle(null)), "a").kind()).isEqualTo(UNAVAILABLE);
    }

    @Test
    void aBundleThatIsUndefinedOrUnreadableIsASetupProblem() {
        assertThatThrownBy(() -> CustomerApis.create(settings("ssl-bundle=crm"), new DefaultSslBundleRegistry()))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("spring.ssl.bundle.pem.crm");
        assertThatThrownBy(() -> client(server.base(), bundle(store.withPassword("wrong"))))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("cannot be loaded");
    }

    private static SslBundle bundle(JksSslStoreDetails key) {
        return SslBundle.of(new JksSslStoreBundle(key, store), SslBundleKey.of(PASSWORD));
    }

    private CustomerApi client(String base, SslBundle bundle) {
        return closing((HttpCustomerApi) CustomerApis.create(
                settings("url=" + base + "/c?ids={ids}", "ssl-bundle=crm"),
                new DefaultSslBundleRegistry("crm", bundle)));
    }

    private LocalServer https(boolean needsClientCertificate) {
        return closing(new LocalServer(new HttpsConfigurator(bundle(store).createSslContext()) {
            @Override
            public void configure(HttpsParameters https) {
                SSLParameters parameters = getSSLContext().getDefaultSSLParameters();
                parameters.setNeedClientAuth(needsClientCertificate);
                https.setSSLParameters(parameters);
            }
        }));
    }
}
