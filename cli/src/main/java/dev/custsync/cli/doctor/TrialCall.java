package dev.custsync.cli.doctor;

import static dev.custsync.cli.doctor.Report.API;

import dev.custsync.cli.doctor.Report.Row;
import dev.custsync.enrichment.api.HttpCustomerApi;
import dev.custsync.enrichment.api.http.HttpCall;
import dev.custsync.enrichment.api.http.Reply;
import dev.custsync.model.Messages;
import dev.custsync.model.api.Answer;
import dev.custsync.model.api.CallFailedException;
import dev.custsync.model.api.Customer;
import dev.custsync.model.api.CustomerApi;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.writer.column.ItemMapping;
import dev.custsync.writer.column.Mapped;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One real call, through the client and the mapping that a run would use. */
final class TrialCall implements HttpCustomerApi.Observer {

    /** Some APIs charge by the customer. */
    private static final int MOST_CUSTOMERS = 10;

    private static final int MOST_SHOWN = 2_000;

    private final Settings settings;
    private final Secrets secrets;
    private final Optional<ItemMapping> mapping;
    private final Report report;
    private @Nullable String request;
    private @Nullable String reply;
    private int status;
    private @Nullable JsonNode tree;

    TrialCall(Settings settings, Secrets secrets, Optional<ItemMapping> mapping, Report report) {
        this.settings = settings;
        this.secrets = secrets;
        this.mapping = mapping;
        this.report = report;
    }

    void run(CustomerApi api, List<Customer> candidates) throws InterruptedException {
        Set<String> seen = new HashSet<>();
        List<Customer> customers = candidates.stream()
                .filter(customer -> api.objectionTo(customer).isEmpty() && seen.add(customer.id()))
                .limit(Math.min(MOST_CUSTOMERS, settings.api().batchSize()))
                .toList();
        if (customers.isEmpty()) {
            candidates.stream()
                    .flatMap(customer -> api.objectionTo(customer).stream())
                    .findFirst()
                    .ifPresentOrElse(
                            objection -> report.problem(
                                    API, "Nobody can be asked about: " + objection + ". Check custsync.api."),
                            () -> report.warning(API, "No call was made, for want of a customer. Name one with --id."));
            return;
        }
        List<String> ids = customers.stream().map(Customer::id).toList();
        List<Row> rows = List.of();
        try {
            rows = judge(ids, api instanceof HttpCustomerApi http ? http.ask(customers, this) : api.ask(customers));
        } catch (CallFailedException e) {
            report.problem(API, "The call failed: " + e.reason() + "." + suggestion(ids));
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception e) {
            report.problem(API, "The call failed with " + secrets.mask(e.toString()) + ". Check the plugin.");
        }
        report.show(new Report.Call(request, reply, rows));
    }

    @Override
    public void sending(HttpCall call, String token) {
        request = secrets.request(call, token);
    }

    @Override
    public void received(Reply received) {
        status = received.status();
        showReply(new String(received.body(), StandardCharsets.UTF_8));
    }

    @Override
    public void parsed(JsonNode parsed) {
        tree = parsed;
        showReply(parsed.toString());
    }

    private void showReply(String body) {
        String masked = secrets.mask(body);
        reply = "HTTP " + status + "\n"
                + (masked.length() <= MOST_SHOWN ? masked : masked.substring(0, MOST_SHOWN) + "...");
    }

    private List<Row> judge(List<String> ids, Map<String, Answer> answers) {
        List<Row> rows = new ArrayList<>();
        List<JsonNode> items = new ArrayList<>();
        for (String id : ids) {
            Answer answer = answers.get(id);
            if (answer instanceof Answer.Found found) {
                items.add(found.item());
                rows.add(rowOf(id, found.item()));
            } else if (answer instanceof Answer.Failed failed) {
                rows.add(new Row(id, "asked again", null, failed.reason()));
            } else {
                rows.add(new Row(id, "not found", null, null));
            }
        }
        if (items.isEmpty()) {
            report.problem(
                    API,
                    "The API found none of " + ids.size()
                            + " customers. A wrong parameter name looks like this: compare"
                            + " the request with the API's documentation, check custsync.api.found and missing if you"
                            + " set them, or name a customer that it knows with --id." + suggestion(ids));
            return rows;
        }
        report.ok(API, "One call found " + items.size() + " of " + ids.size() + " customers.");
        checkColumns(items, rows);
        return rows;
    }

    private void checkColumns(List<JsonNode> items, List<Row> rows) {
        settings.target().columns().forEach((column, pointer) -> {
            if (items.stream().allMatch(item -> item.at(pointer).isMissingNode())) {
                report.problem(
                        API,
                        "No item has anything at " + pointer + ", so the column " + column + " would be NULL. Correct"
                                + " custsync.target.columns." + column + ", or name a customer who has it with --id."
                                + " The items have: " + Pointers.forColumn(items, pointer));
            }
        });
        List<Row> failed =
                rows.stream().filter(row -> row.outcome().equals("failed")).toList();
        if (!failed.isEmpty()) {
            String message = failed.size() + " of " + items.size() + " answers cannot be stored ("
                    + failed.get(0).reason() + "). Change the column's type, or its pointer.";
            if (failed.size() == items.size()) {
                report.problem(API, message);
            } else {
                report.warning(API, message);
            }
        }
    }

    private Row rowOf(String id, JsonNode item) {
        if (mapping.isEmpty()) {
            return new Row(id, "found", null, "its values can be shown once the target table is ready");
        }
        Mapped mapped = mapping.get().map(id, item);
        if (!(mapped instanceof Mapped.Values fitting)) {
            return new Row(
                    id,
                    "failed",
                    null,
                    mapped instanceof Mapped.Unfit unfit ? unfit.reason() : Mapped.Unmatched.REASON);
        }
        ObjectNode values = Messages.JSON.createObjectNode();
        for (int i = 0; i < fitting.values().size(); i++) {
            values.set(
                    mapping.get().columns().get(i).name(),
                    Messages.JSON.valueToTree(fitting.values().get(i)));
        }
        return new Row(id, "done", values, null);
    }

    private String suggestion(List<String> ids) {
        return Optional.ofNullable(tree)
                .flatMap(parsed -> Pointers.forItems(parsed, ids))
                .map(way -> "\nThe reply fits these settings under custsync.api: " + way)
                .orElse("");
    }
}
