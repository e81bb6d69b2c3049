# How a browser page authenticates
#
# The page is static/index.html. Its scripts, styles and icons (*.js, *.css, *.svg, *.ico) need no token, and hold no
# data. Where custsync.admin-token is set, a request for / without the token gets the page all the same, under status
# 401. The page then calls GET /api/status; on a 401 it asks for the token, keeps it in sessionStorage, and sends
# "Authorization: Bearer TOKEN" with every call. There are no cookies, so a download has to be fetched and saved as a
# blob. The content security policy allows only the producer's own files: no inline script, <style> or style attribute.
#
# Prometheus gauges of the producer, at /actuator/prometheus. Every replica reports the same figures, so take max().
# A figure that cannot be read is NaN.
#   custsync_rows{status="pending|done|not_found|failed"}   custsync_rows_held_back   custsync_answers_held
#   custsync_lag{stage="producer|live|backfill|writer"}     custsync_replicas{service="enrichment|writer"}
#   custsync_leader (1 while any producer leads)            custsync_paused           custsync_waiting
#   custsync_reachable{system="database|kafka"}             custsync_capture_binlog   custsync_dead_letters
openapi: 3.1.0
info:
  title: custsync admin API
  version: "1"
  description: >-
    Any producer replica answers. Row keys are strings, because they can have 20 digits; a request may also give them
    as numbers. Times are ISO 8601, in UTC. A field with no value is null. A request body is application/json, and an
    unknown field in it is an error. Every error has the body Error: 400 for a bad request, 401 without the token, 403
    for a request from another site, 404 and 409 as described, and 503 while the database or Kafka is down.


    Estimates, reports, failures and customer look-ups read large tables range by range. One that takes over 3 seconds
    sends status 200 and a line break every second until its JSON is ready; if it then fails, that JSON is an Error.
    Closing the connection stops the work.
security: [{}, {token: []}]
paths:
  /api/status:
    get:
      summary: How far along it is, and why it is waiting. Answers 200 even while the database or Kafka is down.
      responses:
        "200": {description: The status, content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}}
  /api/runs:
    get:
      summary: The active runs in the order of their turns, then the latest ended ones
      responses:
        "200":
          description: The runs
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Run"}}}}
  /api/runs/{id}:
    get:
      summary: One run
      parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
      responses:
        "200": {description: The run, content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        "404": {$ref: "#/components/responses/Error"}
  /api/backfill:
    post:
      summary: Starts a run over pending rows, or a refresh. Spends calls. The body {} takes the whole table.
      requestBody: {$ref: "#/components/requestBodies/Backfill"}
      responses:
        "200": {$ref: "#/components/responses/Started"}
        "400": {$ref: "#/components/responses/Error"}
  /api/backfill/estimate:
    post:
      summary: What that backfill would take. Spends nothing.
      requestBody: {$ref: "#/components/requestBodies/Backfill"}
      responses:
        "200": {$ref: "#/components/responses/Estimate"}
        "400": {$ref: "#/components/responses/Error"}
  /api/retry:
    post:
      summary: Starts a run over failed rows. Spends calls, except for answers that are held.
      requestBody: {$ref: "#/components/requestBodies/Retry"}
      responses:
        "200": {$ref: "#/components/responses/Started"}
  /api/retry/estimate:
    post:
      summary: What that retry would take. Spends nothing.
      requestBody: {$ref: "#/components/requestBodies/Retry"}
      responses:
        "200": {$ref: "#/components/responses/Estimate"}
  /api/replay:
    get:
      summary: The running replay, or the last one
      responses:
        "200": {$ref: "#/components/responses/Replay"}
        "404": {$ref: "#/components/responses/Error"}
    post:
      summary: Rewrites the target table from the details topic. Spends nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                since: {type: [string, "null"], format: date-time, description: Only answers from this time on}
      responses:
        "200": {$ref: "#/components/responses/Replay"}
        "409": {$ref: "#/components/responses/Error"}
  /api/pause:
    post:
      summary: Stops all calls
      responses:
        "200": {$ref: "#/components/responses/Reply"}
  /api/resume:
    post:
      summary: Ends a pause
      responses:
        "200": {$ref: "#/components/responses/Reply"}
  /api/cancel:
    post:
      summary: Ends the current run or replay. The reply says what ended, if anything, and which rows are held back.
      responses:
        "200": {$ref: "#/components/responses/Reply"}
  /api/limit:
    post:
      summary: Limits calls below the settings' ceilings. A field that is left out or null stays as it is.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                concurrency: {type: [integer, string, "null"], description: 'Calls in flight, or "off"'}
                rate: {type: [string, "null"], description: 'Such as "50/s" or "1000/m", or "off"'}
      responses:
        "200": {$ref: "#/components/responses/Reply"}
        "400": {$ref: "#/components/responses/Error"}
  /api/failures:
    get:
      summary: Failed and not found rows by reason, the largest group first
      responses:
        "200": {description: The groups, content: {application/json: {schema: {$ref: "#/components/schemas/Failures"}}}}
  /api/failures.csv:
    get:
      summary: Every failed and not found row, for a spreadsheet
      responses:
        "200": {description: UTF-8 with a byte order mark, content: {text/csv: {schema: {type: string}}}}
  /api/dead-letters:
    get:
      summary: The latest unreadable messages
      responses:
        "200":
          description: At most 100, the newest first
          content: {application/json: {schema: {$ref: "#/components/schemas/DeadLetters"}}}
  /api/customer:
    get:
      summary: Where one customer stands. An id that nothing knows gets empty lists and no details.
      parameters: [{name: id, in: query, required: true, schema: {type: string}}]
      responses:
        "200": {description: The customer, content: {application/json: {schema: {$ref: "#/components/schemas/Customer"}}}}
  /api/forget:
    post:
      summary: Erases a customer who has been deleted from the source table
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [id], properties: {id: {type: string}}}}}
      responses:
        "200": {$ref: "#/components/responses/Reply"}
        "409": {$ref: "#/components/responses/Error"}
  /api/report:
    post:
      summary: Grouped counts over a large table. Give either by or query.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                by: {type: string, description: A column of the target table}
                query:
                  type: string
                  description: One SELECT with the placeholders :from and :to, for the first and last key of a range
                table: {type: string, description: The table whose keys the ranges cover; by default the query's first}
      responses:
        "200": {description: The sums, content: {application/json: {schema: {$ref: "#/components/schemas/Report"}}}}
        "400": {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: "custsync.admin-token, where it is set"}
  requestBodies:
    Backfill:
      required: true
      content:
        application/json:
          schema:
            type: object
            properties:
              from: {type: [string, integer, "null"], description: The first key}
              to: {type: [string, integer, "null"], description: The last key}
              where: {type: [string, "null"], description: An SQL condition on the source table}
              limit: {type: [integer, "null"], minimum: 1, description: The most rows to request}
              refresh: {type: boolean, default: false, description: Take finished rows too}
    Retry:
      required: true
      content:
        application/json:
          schema:
            type: object
            properties:
              notFound: {type: boolean, default: false, description: Take not found rows too}
  responses:
    Error: {description: The cause and the fix, content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}}
    Reply: {description: What was done, content: {application/json: {schema: {$ref: "#/components/schemas/Reply"}}}}
    Started: {description: The new run, content: {application/json: {schema: {$ref: "#/components/schemas/Started"}}}}
    Estimate: {description: The estimate, content: {application/json: {schema: {$ref: "#/components/schemas/Estimate"}}}}
    Replay: {description: The replay, content: {application/json: {schema: {$ref: "#/components/schemas/Replay"}}}}
  schemas:
    Error:
      type: object
      properties:
        error: {type: string}
    Reply:
      type: object
      properties:
        message: {type: string, description: For the operator}
    Status:
      type: object
      properties:
        name: {type: string, description: custsync.name}
        at: {type: string, format: date-time, description: When these figures were read}
        state:
          enum: [working, idle, paused, waiting]
          description: waiting means that a fault or a quota holds up work
        waiting:
          type: array
          description: Why work is held up or held back, the gravest first. It can have entries in any state.
          items: {$ref: "#/components/schemas/Wait"}
        rows: {$ref: "#/components/schemas/Rows"}
        rowsPerSecond: {type: number, description: "Outcomes written, over the last 10 seconds"}
        etaSeconds: {type: [integer, "null"], description: Null while nothing is left or nothing moves}
        lag: {$ref: "#/components/schemas/Lag"}
        api: {$ref: "#/components/schemas/Api"}
        paused: {type: boolean}
        capture: {$ref: "#/components/schemas/Capture"}
        services: {$ref: "#/components/schemas/Services"}
        runs: {type: array, description: The active runs in the order of their turns, items: {$ref: "#/components/schemas/Run"}}
        replay: {description: The running replay, oneOf: [{$ref: "#/components/schemas/Replay"}, {type: "null"}]}
        heldAnswers: {type: integer, description: Answers that are paid for and not stored; a retry stores them}
        deadLetters: {type: [integer, "null"]}
    Wait:
      type: object
      properties:
        reason: {type: string, examples: [the API has answered 401]}
        since: {type: [string, "null"], format: date-time}
    Rows:
      type: object
      description: The source rows in scope. While the database is down, these are the last known counts.
      properties:
        total: {type: integer}
        pending: {type: integer, description: Includes heldBack}
        done: {type: integer}
        notFound: {type: integer}
        failed: {type: integer}
        heldBack: {type: integer, description: Pending rows that only a backfill takes}
        estimate: {type: boolean, description: False where every row was counted just now}
    Lag:
      type: object
      description: What waits for each stage. A figure is null while Kafka is down.
      properties:
        producer: {type: [integer, "null"], description: "Rows not yet requested, roughly"}
        live: {type: [integer, "null"], description: "Requests for new customers, one call each"}
        backfill: {type: [integer, "null"], description: "Requests of runs, one call each"}
        writer: {type: [integer, "null"], description: Outcomes to write}
    Api:
      type: object
      properties:
        inFlight: {type: integer}
        limit: {type: integer, description: The calls allowed in flight now; it adapts to the API}
        calls: {type: integer, description: Calls spent since the running enrichment replicas started}
        refused: {type: integer, description: Those of them that the API throttled}
        callsPerSecond: {type: number}
        maxConcurrency: {type: integer, description: The ceiling in the settings}
        maxRate: {type: [string, "null"], description: The ceiling in the settings}
        concurrencyLimit: {type: [integer, "null"], description: The operator's limit}
        rateLimit: {type: [string, "null"], description: The operator's limit}
    Capture:
      type: object
      properties:
        mode: {enum: [binlog, poll, null]}
        note: {type: [string, "null"], description: Why it polls}
    Services:
      type: object
      properties:
        database: {type: boolean, description: Whether it answers}
        kafka: {type: boolean, description: Whether it answers}
        leader: {type: boolean, description: Whether any producer leads}
        enrichment: {type: integer, description: Live replicas}
        writer: {type: integer, description: Live replicas}
    Run:
      type: object
      properties:
        id: {type: integer}
        kind: {enum: [backfill, refresh, retry, retry-not-found, sweep, recent-sweep]}
        state: {enum: [running, draining, finished, cancelled, failed]}
        from: {type: [string, "null"], description: The first key; null from the start of the table}
        to: {type: string, description: The last key}
        where: {type: [string, "null"]}
        limit: {type: [integer, "null"]}
        requested: {type: integer, description: Rows requested so far}
        progress: {type: number, minimum: 0, maximum: 1, description: "The share that is requested, roughly"}
        problem: {type: [string, "null"], description: Why it failed}
        createdAt: {type: string, format: date-time}
        endedAt: {type: [string, "null"], format: date-time}
    Started:
      type: object
      properties:
        run: {$ref: "#/components/schemas/Run"}
        notes: {type: array, items: {type: string}, description: What else the operator should know}
    Estimate:
      type: object
      properties:
        rows: {type: integer}
        heldAnswers: {type: integer, description: Those of the rows that need no call}
        calls: {type: integer}
        seconds: {type: [integer, "null"], description: Null if the run would never end}
        notes: {type: array, items: {type: string}, description: "What the time rests on, and what else to know"}
    Replay:
      type: object
      properties:
        id: {type: integer}
        state: {enum: [running, finished, cancelled]}
        since: {type: [string, "null"], format: date-time}
        read: {type: integer, description: Messages read}
        total: {type: integer, description: Messages to read}
        progress: {type: number, minimum: 0, maximum: 1}
        written: {type: integer, description: Answers that are in the table now}
        unfit: {type: integer, description: Answers that do not fit the columns}
        problem: {type: [string, "null"], description: Why one of them does not fit}
        uncovered: {type: [integer, "null"], description: Done rows that the topic did not cover; known at the end}
    Failures:
      type: object
      properties:
        groups:
          type: array
          items:
            type: object
            properties:
              kind: {enum: [failed, not-found]}
              reason: {type: string}
              rows: {type: integer}
              example: {type: [string, "null"], description: One of the customer ids}
    DeadLetters:
      type: object
      properties:
        count: {type: integer}
        letters:
          type: array
          items:
            type: object
            properties:
              at: {type: string, format: date-time}
              source: {type: string, description: "Its topic, partition and offset"}
              reason: {type: string}
              bytes: {type: integer}
              text: {type: string, description: "Its first 1,000 bytes, read as UTF-8"}
    Customer:
      type: object
      properties:
        id: {type: string}
        rows:
          type: array
          description: The source rows with this id
          items:
            type: object
            properties:
              key: {type: string}
              status: {enum: [pending, done, not-found, failed, other]}
              note: {type: [string, "null"], description: "Why it was missed, or why it waits"}
        details:
          type: [object, "null"]
          description: The row of the target table, by column
          additionalProperties: {type: [string, "null"]}
    Report:
      type: object
      properties:
        columns: {type: array, items: {type: string}}
        rows: {type: array, items: {type: array, items: {type: [string, number, "null"]}}, description: Groups are strings}
        ranges: {type: integer, description: The statements that were run}
        longestMillis: {type: integer, description: The time of the slowest}
