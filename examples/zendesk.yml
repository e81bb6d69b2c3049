# Like Zendesk: Basic authentication, and ids that come back as JSON numbers.
# Modelled on the vendor's documentation. Tested against a local server of this shape, never against the vendor.
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/crm
    username: custsync
    password: ${DB_PASSWORD}
custsync:
  target:
    columns: {name: /name, tel: /phone}
  api:
    url: ${API_BASE}/api/v2/users/show_many?ids={ids}
    username: ${API_USER}/token
    password: ${API_KEY}
    batch-size: 100
    results: /users
    id: /id
