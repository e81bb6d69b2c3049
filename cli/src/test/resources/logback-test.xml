<configuration>
  <include resource="dev/custsync/broker/logback-quiet.xml"/>
</configuration>
