# Like DingTalk: the ids as one joined string inside a JSON body.
# Modelled on the vendor's documentation. Tested against a local server of this shape, never against the vendor.
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/crm
    username: custsync
    password: ${DB_PASSWORD}
custsync:
  target:
    columns: {name: /field_data_list/0/field_value_list/0/value}
  api:
    url: ${API_BASE}/topapi/smartwork/hrm/employee/v2/list?access_token={token}
    method: POST
    body: '{"userid_list": "{joined}", "agentid": 1, "field_filter_list": "sys00-name"}'
    token:
      url: ${API_BASE}/gettoken
      method: GET
      form:
        appkey: ${CLIENT_ID}
        appsecret: ${CLIENT_SECRET}
    batch-size: 100
    results: /result
    id: /userid
    success: {at: /errcode, equals: 0}
