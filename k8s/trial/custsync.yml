spring:
  datasource:
    url: jdbc:mysql://mysql:3306/crm
    username: sync
    password: ${DB_PASSWORD}
  kafka:
    bootstrap-servers: kafka:9092

custsync:
  api:
    url: http://api:8080/customers?ids={ids}
    # Slow enough to watch: the 100,000 sample customers take 10,000 calls.
    max-rate: 50/s
