# The default shape: a GET with ids joined by commas, and an array of items that carry custId.
spring:
  datasource:
    url: jdbc:mysql://localhost:3306/crm
    username: custsync
    password: ${DB_PASSWORD}
custsync:
  source:
    remark: remark
    done-remark: 处理成功
  api:
    url: ${API_BASE}/customers?ids={ids}
