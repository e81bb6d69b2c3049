# Like People Data Labs: one item per id in order, each with a status of its own.
# Modelled on the vendor's documentation. Tested against a local server of this shape, never against the vendor.
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/crm
    username: custsync
    password: ${DB_PASSWORD}
custsync:
  target:
    columns: {name: /data/full_name, city: /data/location_locality}
  api:
    url: ${API_BASE}/v5/person/retrieve/bulk
    method: POST
    headers:
      X-Api-Key: ${API_KEY}
    body: '{"requests": "{ids}"}'
    body-item: '{"id": "{id}"}'
    batch-size: 100
    match: position
    found: {at: /status, equals: 200}
    missing: {at: /status, equals: 404}
