# Four images: docker build --target producer (or enrichment, writer, cli) .
# Each reads /config/custsync.yml if it is there, and writes only to /tmp.

FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2,sharing=locked mvn -B -ntp -Dquick -Dmaven.test.skip package -pl cli -am
RUN sh docker/layers.sh /layers

FROM eclipse-temurin:25-jre-noble AS base
COPY --from=build /layers/probe/ /app/
WORKDIR /config
ENV SERVER_ADDRESS=0.0.0.0
ENV SERVER_PORT=8080
EXPOSE 8080
USER 10001:10001

FROM base AS service
# The rest of the container's memory limit is for classes, compiled code, threads and buffers.
ENV JDK_JAVA_OPTIONS="-XX:MaxRAMPercentage=50 -XX:+UseSerialGC -XX:+ExitOnOutOfMemoryError"
ENTRYPOINT ["java", "-jar", "/app/service.jar"]

FROM service AS producer
COPY --from=build /layers/producer/dependencies/ /app/
COPY --from=build /layers/producer/application/ /app/

FROM service AS enrichment
COPY --from=build /layers/enrichment/dependencies/ /app/
COPY --from=build /layers/enrichment/application/ /app/

FROM service AS writer
COPY --from=build /layers/writer/dependencies/ /app/
COPY --from=build /layers/writer/application/ /app/

FROM base AS cli
COPY --from=build /layers/cli/ /app/
ENTRYPOINT ["/app/bin/custsync"]
