<!-- Without a configuration Logback prints every debug line, which costs a server most of its speed. -->
<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %level %logger{0} %msg%n</pattern>
    </encoder>
  </appender>
  <root level="${LOG_LEVEL:-ERROR}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
