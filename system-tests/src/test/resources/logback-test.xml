<configuration>
  <appender name="byTest" class="dev.custsync.system.harness.Logs"/>
  <logger name="dev.custsync" level="info"/>
  <logger name="io.debezium" level="off"/>
  <logger name="com.github.shyiko" level="off"/>
  <logger name="org.springframework.boot.SpringApplication" level="off"/>
  <logger name="org.springframework.boot.diagnostics" level="off"/>
  <root level="error">
    <appender-ref ref="byTest"/>
  </root>
</configuration>
