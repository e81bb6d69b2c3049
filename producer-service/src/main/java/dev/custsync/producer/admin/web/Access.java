package dev.custsync.producer.admin.web;

import static java.util.Objects.requireNonNullElse;

import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.settings.SettingsReader;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.header.HeaderWriterFilter;
import org.springframework.security.web.header.writers.CrossOriginResourcePolicyHeaderWriter.CrossOriginResourcePolicy;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;
import org.springframework.security.web.util.matcher.RegexRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/**
 * Who may use the producer's port. Spring Boot's own security module is left off the class path, because it would also
 * lock any other service that shares the class path.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication
@EnableWebSecurity
public class Access {

    static final RequestMatcher PAGE = RegexRequestMatcher.regexMatcher(HttpMethod.GET, "/(index\\.html)?(\\?.*)?");

    private static final RequestMatcher PAGE_PARTS =
            RegexRequestMatcher.regexMatcher(HttpMethod.GET, "/(?!api/|actuator/)[\\w./-]+\\.(js|css|svg|ico)");
    private static final String CONTENT_POLICY = "default-src 'none'; script-src 'self'; style-src 'self';"
            + " img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    private static final String ADDRESS = "server.address";
    private static final String BEARER = "Bearer ";

    /** Before the port is opened. */
    @Bean
    static BeanFactoryPostProcessor addressCheck(ConfigurableEnvironment environment) {
        return beans -> {
            String address = environment.getProperty(ADDRESS, "");
            if (tokenOf(SettingsReader.read(environment)).isEmpty() && !isLoopback(address)) {
                throw new SetupException(ADDRESS + " is " + (address.isBlank() ? "empty" : address)
                        + ", which would open the admin API to other machines. Set custsync.admin-token (or the variable"
                        + " CUSTSYNC_ADMIN_TOKEN) to a long random text, or set " + ADDRESS + " to 127.0.0.1.");
            }
        };
    }

    /** There are no cookies and no sessions, so there is nothing for a CSRF token to protect. */
    @Bean
    SecurityFilterChain adminAccess(HttpSecurity http, Settings settings, Environment environment) {
        http.csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .sessionManagement(AbstractHttpConfigurer::disable)
                .headers(headers -> headers.contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY))
                        .referrerPolicy(referrer -> referrer.policy(ReferrerPolicy.NO_REFERRER))
                        .crossOriginResourcePolicy(resource -> resource.policy(CrossOriginResourcePolicy.SAME_ORIGIN)));
        String token = tokenOf(settings);
        if (token.isEmpty()) {
            return http.addFilterAfter(
                            new SameSiteFilter(environment.getProperty(ADDRESS, "")), HeaderWriterFilter.class)
                    .build();
        }
        return http.authorizeHttpRequests(requests -> requests.dispatcherTypeMatchers(DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers("/actuator/health/**", "/actuator/prometheus")
                        .permitAll()
                        .requestMatchers(PAGE_PARTS)
                        .permitAll()
                        .anyRequest()
                        .access((caller, context) -> new AuthorizationDecision(presents(context.getRequest(), token))))
                .exceptionHandling(refusals -> refusals.authenticationEntryPoint(
                        (request, response, failure) -> askForToken(request, response)))
                .build();
    }

    private static String tokenOf(Settings settings) {
        return requireNonNullElse(settings.adminToken(), "").strip();
    }

    private static boolean presents(HttpServletRequest request, String token) {
        String header = requireNonNullElse(request.getHeader(HttpHeaders.AUTHORIZATION), "");
        return header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                && MessageDigest.isEqual(
                        header.substring(BEARER.length()).strip().getBytes(StandardCharsets.ISO_8859_1),
                        token.getBytes(StandardCharsets.UTF_8));
    }

    /** A browser shows the body of a 401, so the page, which holds no data, can ask for the token. */
    private static void askForToken(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        Resource page = new ClassPathResource("static/index.html");
        if (PAGE.matches(request) && page.exists()) {
            response.setStatus(401);
            response.setContentType("text/html;charset=UTF-8");
            try (InputStream html = page.getInputStream()) {
                html.transferTo(response.getOutputStream());
            }
        } else {
            Json.writeError(response, 401, "Send custsync.admin-token in the header 'Authorization: Bearer TOKEN'.");
        }
    }

    private static boolean isLoopback(String address) {
        try {
            return !address.isBlank() && InetAddress.getByName(address).isLoopbackAddress();
        } catch (UnknownHostException e) {
            throw new SetupException(ADDRESS + " is " + address + ", which is no address of this machine.", e);
        }
    }
}
