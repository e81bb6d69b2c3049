package dev.custsync.producer.admin.report;

import dev.custsync.producer.admin.web.Json;
import dev.custsync.producer.admin.web.Refusal;
import dev.custsync.producer.admin.web.SlowReplies;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** {@code POST /api/report}. */
@RestController
public final class ReportController {

    record Question(
            @Nullable String by,
            @Nullable String query,
            @Nullable String table) {}

    private final Reports reports;
    private final SlowReplies slow;

    ReportController(Reports reports, SlowReplies slow) {
        this.reports = reports;
        this.slow = slow;
    }

    @PostMapping("/api/report")
    void report(HttpServletRequest request, HttpServletResponse response) throws IOException, InterruptedException {
        Question question = Json.read(request, Question.class);
        String by = question.by();
        String query = question.query();
        if (by != null && query == null && question.table() == null) {
            slow.answer(response, () -> reports.by(by));
        } else if (by == null && query != null) {
            slow.answer(response, () -> reports.query(query, question.table()));
        } else {
            throw new Refusal("Give either 'by', or 'query' with an optional 'table'.");
        }
    }
}
