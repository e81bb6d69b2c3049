# Like Salesforce: OAuth2 client credentials, 2,000 ids per call, and ids that differ by case alone.
# Modelled on the vendor's documentation. Tested against a local server of this shape, never against the vendor.
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/crm
    username: custsync
    password: ${DB_PASSWORD}
custsync:
  target:
    columns: {name: /Name, city: /MailingCity}
  api:
    url: ${API_BASE}/services/data/v60.0/composite/sobjects/Contact
    method: POST
    headers:
      Authorization: Bearer {token}
    body: '{"ids": "{ids}", "fields": ["Name", "MailingCity"]}'
    token:
      url: ${API_BASE}/services/oauth2/token
      form:
        grant_type: client_credentials
        client_id: ${CLIENT_ID}
        client_secret: ${CLIENT_SECRET}
    batch-size: 2000
    match: position
    max-reply-size: 8MB
    max-concurrency: 4
