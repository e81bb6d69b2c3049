# Like AMap: addresses joined by |, a key in the query, and numbers that come as text.
# Modelled on the vendor's documentation. Tested against a local server of this shape, never against the vendor.
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/crm
    username: custsync
    password: ${DB_PASSWORD}
custsync:
  source:
    id: address
  target:
    id: address
    columns: {name: /formatted_address, city: /city, adcode: /adcode}
  api:
    url: ${API_BASE}/v3/geocode/geo?batch=true&key=${API_KEY}&address={ids}
    separator: '|'
    results: /geocodes
    match: position
    success: {at: /status, equals: 1}
    # Without equals, any value but an empty one will do.
    found: {at: /location}
