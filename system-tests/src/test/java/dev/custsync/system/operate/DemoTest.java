package dev.custsync.system.operate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.sandbox.customers.SampleCustomer;
import dev.custsync.system.harness.ChildJvm;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Service;
import dev.custsync.system.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@SystemTest
class DemoTest {

    @Test
    void theDemoSyncsItsOwnCustomersIgnoresTheUsersSettingsAndLeavesNothingBehind(Installation it) throws IOException {
        it.customers(10).expect().pending("TRUE");
        Path temporary = Files.createDirectory(it.newFile("tmp"));
        List<String> arguments = new ArrayList<>(List.of("-Djava.io.tmpdir=" + temporary));
        it.settings().forEach((name, value) -> arguments.add("-D" + name + "=" + value));
        arguments.addAll(List.of("-jar", Service.ALL.jar().toString(), "demo", "--rows", "1500", "--until-done"));

        ChildJvm demo = it.closing(new ChildJvm(arguments, it.newFile("demo.log"), 0));

        assertThat(demo.awaitExit()).as(demo.output()).isZero();
        assertThat(demo.output())
                .contains(
                        "Dashboard: http://127.0.0.1:",
                        "150 calls",
                        SampleCustomer.of("C0000001").name())
                .containsPattern("1,?500 done")
                .doesNotContain("\033", "WARN", "Exception");
        assertThat(it.api().record().calls()).isZero();
        assertThat(it.schema().count("SELECT COUNT(*) FROM custsync_state")).isZero();
        assertThat(temporary).isEmptyDirectory();
    }
}
