package dev.custsync.system.ship;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.util.unit.DataSize;
import tools.jackson.databind.JsonNode;

/** A kustomization as kubectl renders it, beside the Secrets that the manual has the user create. */
final class Manifests {

    private final List<JsonNode> objects;
    private final Map<String, Map<String, String>> secrets;

    Manifests(Path folder, Map<String, Map<String, String>> secrets) throws IOException {
        this.objects = Project.documents(Project.run("kubectl", "kustomize", folder.toString()));
        this.secrets = secrets;
    }

    /** A service's one container has the name of its Deployment here; any other has its own. */
    Map<String, Container> containers() {
        Map<String, Container> containers = new HashMap<>();
        for (JsonNode object : objects) {
            JsonNode pod = object.findPath("template").path("spec");
            Stream.of("initContainers", "containers")
                    .flatMap(list -> pod.path(list).valueStream())
                    .map(container -> container(object, pod, container))
                    .forEach(container -> containers.put(container.name(), container));
        }
        return containers;
    }

    /** Each Service as {@code NAME:PORT}, with the name of the Deployment whose pods it selects. */
    Map<String, String> services() {
        Map<String, String> services = new HashMap<>();
        all("Service")
                .forEach(service -> all("Deployment")
                        .filter(deployment -> deployment
                                .at("/spec/template/metadata/labels")
                                .properties()
                                .containsAll(service.at("/spec/selector").properties()))
                        .forEach(deployment -> services.put(
                                name(service) + ":"
                                        + service.at("/spec/ports/0/port").asInt(),
                                name(deployment))));
        return services;
    }

    private Container container(JsonNode workload, JsonNode pod, JsonNode container) {
        String name = container.path("name").asString();
        String limit = container.at("/resources/limits/memory").asString("0Mi");
        return new Container(
                name.equals("service") ? name(workload) : name,
                container.path("image").asString().replaceFirst("^localhost/custsync-(.*):.*", "$1"),
                Project.texts(container.path("command")),
                Project.texts(container.path("args")),
                environment(container),
                files(pod, container),
                DataSize.parse(limit.replace('i', 'B')).toBytes(),
                probePaths(container),
                List.of());
    }

    private Map<String, String> environment(JsonNode container) {
        Map<String, String> environment = new HashMap<>();
        for (JsonNode source : container.path("envFrom")) {
            environment.putAll(
                    source.has("secretRef")
                            ? secret(source.path("secretRef"))
                            : configMap(source.path("configMapRef")));
        }
        for (JsonNode variable : container.path("env")) {
            JsonNode key = variable.at("/valueFrom/secretKeyRef");
            environment.put(
                    variable.path("name").asString(),
                    variable.has("value")
                            ? variable.path("value").asString()
                            : requireNonNull(secret(key).get(key.path("key").asString())));
        }
        return environment;
    }

    private Map<String, String> files(JsonNode pod, JsonNode container) {
        Map<String, String> files = new HashMap<>();
        for (JsonNode mount : container.path("volumeMounts")) {
            for (JsonNode volume : pod.path("volumes")) {
                if (volume.path("name").equals(mount.path("name")) && volume.has("configMap")) {
                    configMap(volume.path("configMap"))
                            .forEach((file, text) ->
                                    files.put(mount.path("mountPath").asString() + "/" + file, text));
                }
            }
        }
        return files;
    }

    private static List<String> probePaths(JsonNode container) {
        List<String> paths = new ArrayList<>();
        for (JsonNode request : container.findValues("httpGet")) {
            JsonNode port = request.path("port");
            for (JsonNode named : container.path("ports")) {
                port = named.path("name").equals(port) ? named.path("containerPort") : port;
            }
            assertThat(port.asString()).as("the port of a probe").isEqualTo(Engine.PORT);
            paths.add(request.path("path").asString());
        }
        return paths;
    }

    private Map<String, String> secret(JsonNode reference) {
        return requireNonNull(secrets.get(reference.path("name").asString()), reference::toString);
    }

    private Map<String, String> configMap(JsonNode reference) {
        Map<String, String> data = new HashMap<>();
        all("ConfigMap")
                .filter(map -> name(map).equals(reference.path("name").asString()))
                .findAny()
                .orElseThrow()
                .path("data")
                .forEachEntry((key, value) -> data.put(key, value.asString()));
        return data;
    }

    private Stream<JsonNode> all(String kind) {
        return objects.stream().filter(object -> object.path("kind").asString().equals(kind));
    }

    private static String name(JsonNode object) {
        return object.at("/metadata/name").asString();
    }
}
