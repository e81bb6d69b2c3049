# Like Microsoft Graph: a batch of sub-requests, each of which can be throttled by itself.
# Modelled on the vendor's documentation. Tested against a local server of this shape, never against the vendor.
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/crm
    username: custsync
    password: ${DB_PASSWORD}
custsync:
  target:
    columns: {name: /body/displayName, tel: /body/mobilePhone}
  api:
    url: ${API_BASE}/v1.0/$batch
    method: POST
    headers:
      Authorization: Bearer {token}
    body: '{"requests": "{ids}"}'
    body-item: '{"id": "{id}", "method": "GET", "url": "/users/{id:url}"}'
    token:
      url: ${LOGIN_BASE}/oauth2/v2.0/token
      form:
        grant_type: client_credentials
        client_id: ${CLIENT_ID}
        client_secret: ${CLIENT_SECRET}
        scope: ${API_BASE}/.default
    batch-size: 20
    results: /responses
    id: /id
    found: {at: /status, equals: 200}
    missing: {at: /status, equals: 404}
