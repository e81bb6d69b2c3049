package dev.custsync.producer.admin.web;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Where there is no token, being on this machine is the only credential, and the operator's browser lends it to every
 * page. So a request must be addressed to this machine by a name that no other site can point here, and must not have
 * been sent by another site's page.
 */
final class SameSiteFilter extends OncePerRequestFilter {

    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[(::1|0:0:0:0:0:0:0:1)]");

    private final String address;

    SameSiteFilter(String address) {
        this.address = address;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String host = request.getServerName();
        if (!LOOPBACK.matcher(host).matches() && !host.equalsIgnoreCase(address)) {
            Json.writeError(
                    response,
                    403,
                    "Without custsync.admin-token, only requests for localhost or 127.0.0.1 are answered.");
        } else if (isFromAnotherSite(request) && !Access.PAGE.matches(request)) {
            Json.writeError(response, 403, "A page from another site may not use the admin API.");
        } else {
            chain.doFilter(request, response);
        }
    }

    private static boolean isFromAnotherSite(HttpServletRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        return (site != null && !site.equals("same-origin") && !site.equals("none"))
                || (origin != null
                        && !origin.equals(request.getScheme() + "://" + request.getHeader(HttpHeaders.HOST)));
    }
}
