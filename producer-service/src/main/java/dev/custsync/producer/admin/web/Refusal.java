package dev.custsync.producer.admin.web;

import org.springframework.http.HttpStatus;

/** A request that is not carried out. The message names the cause and the fix. */
public final class Refusal extends RuntimeException {

    private final HttpStatus status;

    public Refusal(HttpStatus status, String message) {
        super(message);
        this.status = status;
    }

    /** A bad request. */
    public Refusal(String message) {
        this(HttpStatus.BAD_REQUEST, message);
    }

    HttpStatus status() {
        return status;
    }
}
