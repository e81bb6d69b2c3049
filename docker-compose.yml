# A trial on one machine: Kafka, MySQL, a simulated API, sample customers and the three services.
# The dashboard is at http://localhost:8080, and its token is "throwaway".
#
# Every password here is that same word. They guard made-up data, and the one published port is bound to loopback.
name: custsync

x-custsync: &custsync
  read_only: true
  # lz4 unpacks a native library into /tmp and loads it.
  tmpfs: ["/tmp:exec,mode=1777"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["./k8s/trial/custsync.yml:/config/custsync.yml:ro,z"]
  environment:
    DB_PASSWORD: throwaway
    CUSTSYNC_ADMIN_TOKEN: throwaway

x-cli: &cli
  <<: *custsync
  build: {context: ., target: cli}

x-service: &service
  <<: *custsync
  mem_limit: 768m
  restart: unless-stopped
  # Open calls get custsync.api.timeout and 15 s more to finish.
  stop_grace_period: 75s
  healthcheck:
    test: [CMD, /app/probe, /actuator/health/readiness]
    interval: 5s
    start_period: 3m
  depends_on:
    kafka: {condition: service_healthy}
    api: {condition: service_healthy}
    grants: {condition: service_completed_successfully}

services:
  producer:
    <<: *service
    build: {context: ., target: producer}
    ports: ["127.0.0.1:${DASHBOARD_PORT:-8080}:8080"]

  # docker compose up --scale enrichment=3
  enrichment:
    <<: *service
    build: {context: ., target: enrichment}

  writer:
    <<: *service
    build: {context: ., target: writer}

  kafka:
    image: apache/kafka:4.3.1
    env_file: k8s/trial/kafka.env
    volumes: ["kafka:/var/lib/kafka/data"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "localhost:9092"]
      interval: 15s
      start_period: 3m

  # MySQL 8.4 writes a row-format binlog unless told not to.
  mysql:
    image: mysql:8.4
    environment:
      MYSQL_ROOT_PASSWORD: throwaway
      # With no MYSQL_DATABASE, the image grants this user nothing.
      MYSQL_USER: sync
      MYSQL_PASSWORD: throwaway
    volumes: ["mysql:/var/lib/mysql"]
    restart: unless-stopped
    healthcheck:
      # Over TCP, where the server that prepares the data folder does not listen.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent]
      interval: 5s
      start_period: 3m

  api:
    <<: *cli
    entrypoint: [java, -Xmx128m, -cp, /app/cli.jar, dev.custsync.sandbox.api.SimulatedApi, "8080", 0.0.0.0, "100"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, /app/probe, /control/behaviour]
      interval: 5s
      start_period: 1m

  # The next three run in order, as the administrator, and exit. Running them again changes nothing.
  customers:
    <<: *cli
    entrypoint: [java, -cp, /app/cli.jar, dev.custsync.sandbox.customers.LoadCustomers]
    command: ["jdbc:mysql://mysql:3306/crm?createDatabaseIfNotExist=true", root, "100000"]
    depends_on:
      mysql: {condition: service_healthy}

  init:
    <<: *cli
    command: [init, --apply]
    environment:
      SPRING_DATASOURCE_USERNAME: root
      SPRING_DATASOURCE_PASSWORD: throwaway
    depends_on:
      customers: {condition: service_completed_successfully}

  grants:
    image: mysql:8.4
    entrypoint: [sh, -c, "mysql --host=mysql --user=root < /config/grants.sql"]
    environment:
      MYSQL_PWD: throwaway
    volumes: ["./k8s/trial/grants.sql:/config/grants.sql:ro,z"]
    depends_on:
      init: {condition: service_completed_successfully}

  # docker compose run --rm cli status
  cli:
    <<: *cli
    profiles: [tools]
    network_mode: service:producer
    command: [status]

volumes:
  kafka:
  mysql:
