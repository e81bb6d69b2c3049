package dev.custsync.producer.admin;

import dev.custsync.producer.admin.census.Census;
import dev.custsync.producer.admin.status.StatusBoard;
import dev.custsync.producer.admin.status.StatusController;
import dev.custsync.producer.admin.status.StatusMeters;
import dev.custsync.producer.admin.web.Access;
import dev.custsync.producer.admin.web.Errors;
import dev.custsync.producer.admin.web.SlowReplies;
import dev.custsync.producer.state.Surroundings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The beans of the admin API. */
@Configuration(proxyBeanMethods = false)
@Import({Access.class, Errors.class, SlowReplies.class, StatusBoard.class, StatusMeters.class, StatusController.class})
public class AdminConfiguration {

    @Bean
    Census census(Surroundings around) {
        return new Census(around.stepper(), around.readers(), around.pulses());
    }
}
