package dev.custsync.producer.admin.web;

import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.health.Trouble;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.TransactionException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Gives every failure the same form. */
@RestControllerAdvice
public final class Errors {

    private static final Logger log = LoggerFactory.getLogger(Errors.class);

    /** A download that has begun must break off, or it would pass for complete. */
    @ExceptionHandler
    void handle(Exception failure, HttpServletResponse response) throws Exception {
        if (response.isCommitted()) {
            throw failure;
        }
        response.resetBuffer();
        write(failure, response);
    }

    static void write(Throwable failure, HttpServletResponse response) throws IOException {
        if (failure instanceof Refusal refusal) {
            Json.writeError(response, refusal.status().value(), String.valueOf(refusal.getMessage()));
        } else if (failure instanceof ErrorResponse standard) {
            Json.writeError(
                    response,
                    standard.getStatusCode().value(),
                    standard.getBody().getDetail() + " See /openapi.yaml.");
        } else if (failure instanceof TypeMismatchException) {
            Json.writeError(response, 400, "The address holds a value of the wrong type. See /openapi.yaml.");
        } else if (failure instanceof DataAccessException || failure instanceof TransactionException) {
            Json.writeError(response, 503, "The database could not do it: " + Trouble.describe(failure));
        } else if (failure instanceof KafkaException) {
            Json.writeError(response, 503, "Kafka could not do it: " + Trouble.describe(failure));
        } else if (failure instanceof SetupException) {
            Json.writeError(response, 503, Trouble.describe(failure));
        } else {
            log.error("A request to the admin API failed", failure);
            Json.writeError(response, 500, "It failed unexpectedly; the producer's log has the details.");
        }
    }
}
