# Like Elasticsearch: an item that is neither found nor missing holds an error, and is tried again.
# Modelled on the vendor's documentation. Tested against a local server of this shape, never against the vendor.
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/crm
    username: custsync
    password: ${DB_PASSWORD}
custsync:
  target:
    columns: {name: /_source/name, city: /_source/address/city}
  api:
    url: ${API_BASE}/customers/_mget
    method: POST
    username: ${API_USER}
    password: ${API_KEY}
    body: '{"ids": "{ids}"}'
    batch-size: 500
    results: /docs
    id: /_id
    found: {at: /found, equals: true}
    missing: {at: /found, equals: false}
    max-concurrency: 16
