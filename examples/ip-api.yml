# Like ip-api: the body is the array of ids itself.
# Modelled on the vendor's documentation. Tested against a local server of this shape, never against the vendor.
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/crm
    username: custsync
    password: ${DB_PASSWORD}
custsync:
  source:
    id: ip
  target:
    id: ip
    columns: {name: /org, city: /city, country: /country}
  api:
    url: ${API_BASE}/batch
    method: POST
    body: '"{ids}"'
    batch-size: 100
    id: /query
    found: {at: /status, equals: success}
    missing: {at: /status, equals: fail}
    max-rate: 15/m
