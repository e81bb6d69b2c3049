package dev.custsync.producer.admin;

import dev.custsync.producer.admin.census.Census;
import dev.custsync.producer.admin.inspect.Customers;
import dev.custsync.producer.admin.inspect.DeadLetterBox;
import dev.custsync.producer.admin.inspect.Eraser;
import dev.custsync.producer.admin.inspect.Failures;
import dev.custsync.producer.admin.inspect.InspectionController;
import dev.custsync.producer.admin.report.ReportController;
import dev.custsync.producer.admin.report.Reports;
import dev.custsync.producer.admin.sql.RangeReader;
import dev.custsync.producer.admin.status.StatusBoard;
import dev.custsync.producer.admin.status.StatusController;
import dev.custsync.producer.admin.status.StatusMeters;
import dev.custsync.producer.admin.steer.Cancellation;
import dev.custsync.producer.admin.steer.ControlsController;
import dev.custsync.producer.admin.steer.Estimates;
import dev.custsync.producer.admin.steer.Orders;
import dev.custsync.producer.admin.steer.RunsController;
import dev.custsync.producer.admin.web.Access;
import dev.custsync.producer.admin.web.Errors;
import dev.custsync.producer.admin.web.SlowReplies;
import dev.custsync.producer.state.Surroundings;
import dev.custsync.runtime.replay.Replays;
import dev.custsync.runtime.settings.Settings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.JdbcTemplate;

/** The beans of the admin API. */
@Configuration(proxyBeanMethods = false)
@Import({
    Access.class,
    Errors.class,
    SlowReplies.class,
    RangeReader.class,
    StatusBoard.class,
    StatusMeters.class,
    StatusController.class,
    Orders.class,
    Estimates.class,
    Cancellation.class,
    RunsController.class,
    ControlsController.class,
    Failures.class,
    DeadLetterBox.class,
    Customers.class,
    Eraser.class,
    InspectionController.class,
    Reports.class,
    ReportController.class
})
public class AdminConfiguration {

    @Bean
    Census census(Surroundings around) {
        return new Census(around.stepper(), around.readers(), around.pulses());
    }

    @Bean
    Replays adminReplays(JdbcTemplate jdbc, Settings settings) {
        return new Replays(jdbc, settings.name());
    }
}
