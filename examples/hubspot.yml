# Like HubSpot: a fixed bearer token, and misses left out of a reply with status 207.
# Modelled on the vendor's documentation. Tested against a local server of this shape, never against the vendor.
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/crm
    username: custsync
    password: ${DB_PASSWORD}
custsync:
  target:
    columns: {name: /properties/lastname, city: /properties/city}
  api:
    url: ${API_BASE}/crm/v3/objects/contacts/batch/read
    method: POST
    headers:
      Authorization: Bearer ${API_KEY}
    body: '{"properties": ["lastname", "city"], "inputs": "{ids}"}'
    body-item: '{"id": "{id}"}'
    batch-size: 100
    results: /results
    id: /id
