# The settings of all three services: see docs/settings.md. ${NAME} is a key of the Secret "custsync".
spring:
  datasource:
    url: jdbc:mysql://mysql.example.com:3306/crm
    username: sync
    password: ${DB_PASSWORD}
  kafka:
    bootstrap-servers: kafka.example.com:9092

custsync:
  # "all" buys an answer for every pending row. "on-request" leaves those that exist now until a backfill.
  existing-rows: all
  api:
    url: https://api.example.com/customers?ids={ids}
