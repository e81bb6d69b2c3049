# Like WeChat: a fetched token in the query, and an error code that is absent on success.
# Modelled on the vendor's documentation. Tested against a local server of this shape, never against the vendor.
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/crm
    username: custsync
    password: ${DB_PASSWORD}
custsync:
  target:
    columns: {name: /remark, language: /language}
  api:
    url: ${API_BASE}/cgi-bin/user/info/batchget?access_token={token}
    method: POST
    body: '{"user_list": "{ids}"}'
    body-item: '{"openid": "{id}"}'
    token:
      url: ${API_BASE}/cgi-bin/token
      method: GET
      form:
        grant_type: client_credential
        appid: ${CLIENT_ID}
        secret: ${CLIENT_SECRET}
    batch-size: 100
    results: /user_info_list
    id: /openid
    success: {at: /errcode, equals: 0, or-absent: true}
    missing: {at: /subscribe, equals: 0}
