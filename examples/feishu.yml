# Like Feishu: a repeated parameter, a token fetched with an app secret, and a code in every reply.
# Modelled on the vendor's documentation. Tested against a local server of this shape, never against the vendor.
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/crm
    username: custsync
    password: ${DB_PASSWORD}
custsync:
  target:
    columns: {name: /name, city: /city, tel: /mobile}
  api:
    url: ${API_BASE}/open-apis/contact/v3/users/batch?user_id_type=user_id&user_ids={ids}
    separator: '&user_ids='
    headers:
      Authorization: Bearer {token}
    token:
      url: ${API_BASE}/open-apis/auth/v3/tenant_access_token/internal
      body: '{"app_id": "${CLIENT_ID}", "app_secret": "${CLIENT_SECRET}"}'
      at: /tenant_access_token
      expires-in-at: /expire
    batch-size: 50
    results: /data/items
    id: /user_id
    success: {at: /code, equals: 0}
    # A good reply without a list has found nobody.
    nobody: {at: /code, equals: 0}
