package dev.custsync.system.ship;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.util.FileSystemUtils;

/** One of the Dockerfile's targets, laid out in a folder by following its instructions. The base image is left out. */
final class Image {

    private static final Path FOLDER = Path.of("target", "images").toAbsolutePath();
    private static final Path BUILD_STAGE = FOLDER.resolve("build");
    private static final Map<String, Image> BUILT = new HashMap<>();

    final Path root;
    final Map<String, String> environment = new HashMap<>();
    List<String> entrypoint = List.of();
    String workingFolder = "/";

    private Image(String target) throws IOException {
        root = FOLDER.resolve(target);
        follow(target);
    }

    static synchronized Image of(String target) throws IOException {
        if (BUILT.isEmpty()) {
            FileSystemUtils.deleteRecursively(FOLDER);
            // The stage's earlier instructions run Maven, as the build around this test has done.
            List<String> stage = stage("build");
            String[] layering =
                    stage.get(stage.size() - 1).substring("RUN ".length()).split(" ", -1);
            layering[layering.length - 1] = BUILD_STAGE + layering[layering.length - 1];
            Project.run(layering);
        }
        if (!BUILT.containsKey(target)) {
            BUILT.put(target, new Image(target));
        }
        return BUILT.get(target);
    }

    private void follow(String stage) throws IOException {
        for (String instruction : stage(stage)) {
            String[] words = instruction.split(" ", -1);
            String rest = instruction.substring(words[0].length() + 1);
            switch (words[0]) {
                case "FROM" -> {
                    if (!words[1].contains(":")) {
                        follow(words[1]);
                    }
                }
                case "COPY" -> {
                    assertThat(words[1]).isEqualTo("--from=build");
                    FileSystemUtils.copyRecursively(Path.of(BUILD_STAGE + words[2]), Path.of(root + words[3]));
                }
                case "ENV" -> {
                    String[] variable = rest.split("=", 2);
                    environment.put(variable[0], variable[1].replace("\"", ""));
                }
                case "ENTRYPOINT" -> entrypoint = Project.texts(Project.JSON.readTree(rest));
                case "WORKDIR" -> workingFolder = rest;
                default -> assertThat(words[0]).isIn("EXPOSE", "USER");
            }
        }
    }

    private static List<String> stage(String name) {
        List<String> instructions = new ArrayList<>();
        boolean inside = false;
        for (String line : Project.read("Dockerfile").lines().toList()) {
            inside = line.startsWith("FROM ") ? line.endsWith(" AS " + name) : inside;
            if (inside && !line.isBlank() && !line.startsWith("#")) {
                instructions.add(line);
            }
        }
        assertThat(instructions).as("the Dockerfile's stage " + name).isNotEmpty();
        return instructions;
    }
}
