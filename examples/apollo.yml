# Like Apollo: a key in a header, one item per id in order, and null for a miss.
# Modelled on the vendor's documentation. Tested against a local server of this shape, never against the vendor.
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/crm
    username: custsync
    password: ${DB_PASSWORD}
custsync:
  target:
    columns: {name: /name, city: /city, title: /title}
  api:
    url: ${API_BASE}/api/v1/people/bulk_match
    method: POST
    headers:
      X-Api-Key: ${API_KEY}
    body: '{"details": "{ids}"}'
    body-item: '{"id": "{id}"}'
    results: /matches
    match: position
