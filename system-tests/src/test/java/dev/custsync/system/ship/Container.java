package dev.custsync.system.ship;

import java.util.List;
import java.util.Map;

/**
 * What a manifest or the Compose file gives one container.
 *
 * @param image the Dockerfile's target, or the name of someone else's image
 * @param entrypoint empty for the image's own
 * @param files the text of each mounted file, by its path
 * @param memoryLimit in bytes, or 0 for none
 * @param probePaths what the kubelet would ask for over HTTP
 * @param healthCommand what Docker would run inside the container, if anything
 */
record Container(
        String name,
        String image,
        List<String> entrypoint,
        List<String> arguments,
        Map<String, String> environment,
        Map<String, String> files,
        long memoryLimit,
        List<String> probePaths,
        List<String> healthCommand) {}
