package dev.custsync.producer.admin.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.custsync.producer.admin.web.Json;
import dev.custsync.producer.admin.web.SlowReplies;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Failures, dead letters and single customers. */
@RestController
public final class InspectionController {

    record Whom(@Nullable String id) {}

    private final Failures failures;
    private final DeadLetterBox deadLetters;
    private final Customers customers;
    private final Eraser eraser;
    private final SlowReplies slow;

    InspectionController(
            Failures failures, DeadLetterBox deadLetters, Customers customers, Eraser eraser, SlowReplies slow) {
        this.failures = failures;
        this.deadLetters = deadLetters;
        this.customers = customers;
        this.eraser = eraser;
        this.slow = slow;
    }

    @GetMapping("/api/failures")
    void failures(HttpServletResponse response) throws IOException, InterruptedException {
        slow.answer(response, failures::grouped);
    }

    @GetMapping("/api/failures.csv")
    void failuresCsv(HttpServletResponse response) throws IOException {
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=failures.csv");
        Writer out = new OutputStreamWriter(response.getOutputStream(), StandardCharsets.UTF_8);
        failures.forEach(new FailuresCsv(out)::add);
        out.flush();
    }

    @GetMapping("/api/dead-letters")
    void deadLetters(HttpServletResponse response) throws IOException, InterruptedException {
        slow.answer(response, deadLetters::latest);
    }

    @GetMapping("/api/customer")
    void customer(@RequestParam String id, HttpServletResponse response) throws IOException, InterruptedException {
        slow.answer(response, () -> customers.show(id));
    }

    @PostMapping("/api/forget")
    void forget(HttpServletRequest request, HttpServletResponse response) throws IOException, InterruptedException {
        String id = requireNonNullElse(Json.read(request, Whom.class).id(), "");
        slow.answer(response, () -> eraser.forget(id));
    }
}
