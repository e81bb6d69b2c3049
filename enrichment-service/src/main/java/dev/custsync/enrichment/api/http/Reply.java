package dev.custsync.enrichment.api.http;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.client.Response;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/**
 * A reply, collected in memory after decompression. It grows beyond {@link #SMALL} only while it holds one of a few
 * permits, so that hundreds of calls cannot each take the size limit. Closing it gives the permit back.
 */
public final class Reply implements AutoCloseable {

    static final int SMALL = 64 * 1024;

    /** The body is longer than the limit. */
    static final class TooLargeException extends Exception {}

    private final long limit;
    private final Semaphore large;
    private final long deadline;
    private final CompletableFuture<Result> result = new CompletableFuture<>();
    private final ByteArrayOutputStream body = new ByteArrayOutputStream(0);
    private volatile boolean holdsPermit;
    private boolean closed;

    Reply(long limit, Semaphore large, long deadline) {
        this.limit = limit;
        this.large = large;
        this.deadline = deadline;
    }

    public int status() {
        return result.join().getResponse().getStatus();
    }

    public @Nullable String header(HttpHeader name) {
        return result.join().getResponse().getHeaders().get(name);
    }

    public byte[] body() {
        return body.toByteArray();
    }

    public int size() {
        return body.size();
    }

    CompletableFuture<Result> result() {
        return result;
    }

    /** Waiting here leaves the rest of the body with the sender. */
    void append(Response response, ByteBuffer content) {
        long size = (long) body.size() + content.remaining();
        if (size > limit) {
            var unused = response.abort(new TooLargeException());
        } else if (size > SMALL && !holdsPermit && !takePermit()) {
            var unused = response.abort(new TimeoutException());
        } else {
            body.writeBytes(BufferUtil.toArray(content));
        }
    }

    private boolean takePermit() {
        try {
            return large.tryAcquire(deadline - System.nanoTime(), TimeUnit.NANOSECONDS) && keepPermit();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private synchronized boolean keepPermit() {
        if (closed) {
            large.release();
        }
        holdsPermit = !closed;
        return holdsPermit;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (holdsPermit) {
            holdsPermit = false;
            large.release();
        }
    }
}
