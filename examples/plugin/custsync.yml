# A plugin in place of an HTTP API: it turns the source column birthday into the result column age.
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/crm
    username: custsync
    password: ${DB_PASSWORD}
custsync:
  source:
    extra: [birthday]
  target:
    columns: {age: /age}
  api:
    plugin: ${PLUGIN_JAR:age-plugin.jar}
    options:
      as-of: 2026-12-31
    batch-size: 500
    max-concurrency: 8
