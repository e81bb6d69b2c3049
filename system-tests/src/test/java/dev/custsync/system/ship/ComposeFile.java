package dev.custsync.system.ship;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** docker-compose.yml as Compose renders it. */
final class ComposeFile {

    private ComposeFile() {}

    static Map<String, Container> containers() throws IOException {
        Map<String, Container> containers = new HashMap<>();
        Project.JSON
                .readTree(Project.run("docker-compose", "--profile", "tools", "config", "--format", "json"))
                .path("services")
                .forEachEntry((name, service) -> containers.put(name, container(name, service)));
        return containers;
    }

    private static Container container(String name, JsonNode service) {
        Map<String, String> environment = new HashMap<>();
        service.path("environment").forEachEntry((key, value) -> environment.put(key, value.asString()));
        Map<String, String> files = new HashMap<>();
        for (JsonNode volume : service.path("volumes")) {
            if (volume.path("type").asString().equals("bind")) {
                files.put(
                        volume.path("target").asString(),
                        Project.read(volume.path("source").asString()));
            }
        }
        return new Container(
                name,
                (service.has("build") ? service.at("/build/target") : service.path("image")).asString(),
                Project.texts(service.path("entrypoint")),
                Project.texts(service.path("command")),
                environment,
                files,
                Long.parseLong(service.path("mem_limit").asString("0")),
                List.of(),
                Project.texts(service.at("/healthcheck/test")).stream()
                        .filter(word -> !word.equals("CMD"))
                        .toList());
    }
}
