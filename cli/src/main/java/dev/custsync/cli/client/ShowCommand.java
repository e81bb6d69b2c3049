package dev.custsync.cli.client;

import static java.util.Objects.requireNonNullElse;

import dev.custsync.cli.progress.Words;
import dev.custsync.producer.admin.inspect.Customers;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code custsync show}. */
@Command(name = "show", description = "Shows where one customer stands. Exits with 1 if neither table has the id.")
public final class ShowCommand extends ClientCommand {

    @Parameters(paramLabel = "ID", description = "The customer id.")
    private String id = "";

    @Override
    int run(AdminClient client) {
        AdminClient.Answer<Customers.Standing> answer =
                client.get("customer?id=" + URLEncoder.encode(id, StandardCharsets.UTF_8), Customers.Standing.class);
        print(answer, ShowCommand::describe);
        return answer.value().rows().isEmpty() && answer.value().details() == null ? 1 : 0;
    }

    private static String describe(Customers.Standing customer) {
        List<List<String>> lines = new ArrayList<>();
        for (Customers.SourceRow row : customer.rows()) {
            lines.add(List.of(
                    "Row " + row.key(),
                    row.status().replace('-', ' ') + (row.note() == null ? "" : ": " + row.note())));
        }
        if (lines.isEmpty()) {
            lines.add(List.of("Row", "none in the source table has the id " + customer.id()));
        }
        Map<String, @Nullable String> details = customer.details();
        if (details == null) {
            lines.add(List.of("Details", "none"));
        } else {
            details.forEach((column, value) -> lines.add(List.of(column, requireNonNullElse(value, "NULL"))));
        }
        return Words.table(lines);
    }
}
