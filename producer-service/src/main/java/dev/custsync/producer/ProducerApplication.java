package dev.custsync.producer;

import dev.custsync.runtime.Launcher;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Import;

/** The producer's own jar. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
@Import(ProducerConfiguration.class)
public class ProducerApplication {

    public static void main(String[] args) {
        Launcher.service(ProducerApplication.class, 8080, args);
    }
}
