# Like X: the list is absent from a reply in which nobody was found.
# Modelled on the vendor's documentation. Tested against a local server of this shape, never against the vendor.
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/crm
    username: custsync
    password: ${DB_PASSWORD}
custsync:
  target:
    columns: {name: /name, city: /location}
  api:
    url: ${API_BASE}/2/users?ids={ids}&user.fields=location
    headers:
      Authorization: Bearer ${API_KEY}
    batch-size: 100
    results: /data
    id: /id
    nobody: {at: /errors/0/title, equals: Not Found Error}
