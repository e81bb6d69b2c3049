package dev.custsync.producer.capture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class BinlogTlsTest {

    @Test
    void theBinlogIsVerifiedWhereTheUrlVerifiesTheQueries() {
        Map<String, String> url =
                Map.of("sslMode", "VERIFY_IDENTITY", "trustCertificateKeyStoreUrl", "file:/etc/ca.p12");

        assertThat(BinlogTls.settings(url, false))
                .isEqualTo(Map.of("database.ssl.mode", "verify_identity", "database.ssl.truststore", "/etc/ca.p12"));
        assertThat(BinlogTls.settings(url, true)).containsEntry("database.ssl.mode", "verify-full");
        assertThat(BinlogTls.settings(Map.of("useSSL", "true", "requireSSL", "true"), false))
                .containsEntry("database.ssl.mode", "required");
    }
}
