package dev.custsync.producer.capture;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Carries the TLS parameters of the JDBC URL over to Debezium, so that the binlog is guarded as the queries are. */
final class BinlogTls {

    private static final Map<String, String> STORES = Map.of(
            "trustCertificateKeyStoreUrl", "database.ssl.truststore",
            "trustCertificateKeyStorePassword", "database.ssl.truststore.password",
            "clientCertificateKeyStoreUrl", "database.ssl.keystore",
            "clientCertificateKeyStorePassword", "database.ssl.keystore.password");

    private BinlogTls() {}

    static Map<String, String> settings(Map<String, String> url, boolean mariaDb) {
        Map<String, String> settings = new HashMap<>();
        STORES.forEach((parameter, setting) -> {
            String value = url.get(parameter);
            if (value != null) {
                settings.put(setting, parameter.endsWith("Url") ? value.replaceFirst("^file:(//)?", "") : value);
            }
        });
        String mode = url.getOrDefault("sslMode", modeOfOlderParameters(url)).toLowerCase(Locale.ROOT);
        settings.put("database.ssl.mode", mariaDb ? inMariaDbWords(mode) : mode);
        return settings;
    }

    private static String modeOfOlderParameters(Map<String, String> url) {
        if ("false".equalsIgnoreCase(url.get("useSSL"))) {
            return "disabled";
        }
        if (Boolean.parseBoolean(url.get("verifyServerCertificate"))) {
            return "verify_ca";
        }
        return Boolean.parseBoolean(url.get("requireSSL")) ? "required" : "preferred";
    }

    private static String inMariaDbWords(String mode) {
        return switch (mode) {
            case "required" -> "trust";
            case "verify_ca" -> "verify-ca";
            case "verify_identity" -> "verify-full";
            default -> "disable";
        };
    }
}
