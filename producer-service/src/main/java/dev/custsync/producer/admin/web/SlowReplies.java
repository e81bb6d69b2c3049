package dev.custsync.producer.admin.web;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;

/**
 * Answers with JSON that may take minutes. Line breaks before it keep every timeout on the way from firing, and show
 * when the caller has gone. Unlike a job to be polled, this needs no replica to remember anything.
 */
public final class SlowReplies implements ApplicationListener<ContextClosedEvent> {

    private static final int AT_ONCE = 8;
    private static final int QUIET_SECONDS = 3;

    private final ExecutorService workers =
            new ThreadPoolExecutor(0, AT_ONCE, 10, TimeUnit.SECONDS, new SynchronousQueue<>());

    /** The work is interrupted if the caller leaves. */
    public void answer(HttpServletResponse response, Callable<?> work) throws IOException, InterruptedException {
        Future<?> result;
        try {
            result = workers.submit(work);
        } catch (RejectedExecutionException e) {
            throw new Refusal(
                    HttpStatus.TOO_MANY_REQUESTS,
                    AT_ONCE + " reports or look-ups are running. Try again when one has ended.");
        }
        try {
            for (int seconds = QUIET_SECONDS; ; seconds = 1) {
                try {
                    Json.write(response, HttpStatus.OK.value(), result.get(seconds, TimeUnit.SECONDS));
                    return;
                } catch (ExecutionException e) {
                    Errors.write(requireNonNullElse(e.getCause(), e), response);
                    return;
                } catch (TimeoutException e) {
                    response.setContentType(MediaType.APPLICATION_JSON_VALUE);
                    response.setHeader("X-Accel-Buffering", "no");
                    response.getOutputStream().write('\n');
                    response.flushBuffer();
                }
            }
        } finally {
            result.cancel(true);
        }
    }

    /** Before the web server waits for its open requests. */
    @Override
    public void onApplicationEvent(ContextClosedEvent event) {
        workers.shutdownNow();
    }
}
