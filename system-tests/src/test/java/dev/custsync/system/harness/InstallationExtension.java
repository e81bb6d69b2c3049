package dev.custsync.system.harness;

import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives a test, and its {@code @BeforeEach} methods, one installation; then stops it, judges it and removes it. */
final class InstallationExtension implements ParameterResolver, AfterEachCallback {

    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(Installation.class);

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Installation.class;
    }

    @Override
    public Installation resolveParameter(ParameterContext parameter, ExtensionContext context) {
        String title = context.getRequiredTestClass().getSimpleName() + "."
                + context.getRequiredTestMethod().getName();
        return context.getStore(NAMESPACE).computeIfAbsent("it", key -> new Installation(title), Installation.class);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        try (Installation it = context.getStore(NAMESPACE).remove("it", Installation.class)) {
            if (it != null && context.getExecutionException().isEmpty()) {
                it.stopAll();
                it.judge();
            }
        }
    }
}
