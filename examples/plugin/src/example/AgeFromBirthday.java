package example;

import dev.custsync.model.api.Answer;
import dev.custsync.model.api.Customer;
import dev.custsync.model.api.CustomerApi;
import java.time.LocalDate;
import java.time.Period;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Works out each customer's age on the day in the option {@code as-of}, from the column {@code birthday}. */
public final class AgeFromBirthday implements CustomerApi {

    private LocalDate asOf;

    @Override
    public void configure(Map<String, String> options) {
        if (!options.containsKey("as-of")) {
            throw new IllegalArgumentException("the option as-of is missing");
        }
        asOf = LocalDate.parse(options.get("as-of"));
    }

    /** A row with an objection fails with this reason, and never reaches {@link #ask}. */
    @Override
    public Optional<String> objectionTo(Customer customer) {
        try {
            return birthday(customer).isAfter(asOf) ? Optional.of("birthday is after " + asOf) : Optional.empty();
        } catch (DateTimeParseException e) {
            return Optional.of("birthday is not a date");
        }
    }

    @Override
    public Map<String, Answer> ask(List<Customer> customers) {
        Map<String, Answer> answers = new HashMap<>();
        for (Customer customer : customers) {
            int age = Period.between(birthday(customer), asOf).getYears();
            answers.put(customer.id(), Answer.found(Map.of("age", age)));
        }
        return answers;
    }

    private static LocalDate birthday(Customer customer) {
        return LocalDate.parse(customer.extra().getOrDefault("birthday", ""));
    }
}
