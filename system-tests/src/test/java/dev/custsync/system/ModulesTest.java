package dev.custsync.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModulesTest {

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.custsync");

    @Test
    void modulesDependInOneDirection() {
        var modules = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String name :
                List.of("model", "runtime", "producer", "enrichment", "writer", "broker", "sandbox", "cli")) {
            modules = modules.layer(name).definedBy("dev.custsync." + name + "..");
        }
        for (String service : List.of("producer", "enrichment", "writer")) {
            modules = modules.whereLayer(service).mayOnlyAccessLayers("model", "runtime");
        }
        modules.whereLayer("model")
                .mayNotAccessAnyLayer()
                .whereLayer("runtime")
                .mayOnlyAccessLayers("model")
                .whereLayer("broker")
                .mayNotAccessAnyLayer()
                .whereLayer("sandbox")
                .mayOnlyAccessLayers("broker")
                .check(PRODUCT);
    }

    @Test
    void theModelKnowsNoSpringAndEnrichmentNoDatabase() {
        noClasses()
                .that()
                .resideInAPackage("dev.custsync.model..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "org.apache.kafka..")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideInAPackage("dev.custsync.enrichment..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "javax.sql..", "dev.custsync.runtime.table..")
                .check(PRODUCT);
    }
}
