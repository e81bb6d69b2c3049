package dev.custsync.writer;

import dev.custsync.runtime.Launcher;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Import;

/** The writer as a process of its own. */
@EnableAutoConfiguration
@Import(WriterConfiguration.class)
public class WriterApplication {

    public static void main(String[] args) {
        Launcher.service(WriterApplication.class, 8082, args);
    }
}
