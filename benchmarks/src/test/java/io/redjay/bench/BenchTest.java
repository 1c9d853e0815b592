package io.redjay.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.bench.experiments.Experiment;
import io.redjay.bench.study.Study;
import io.redjay.testkit.RedisServer;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.Jedis;

class BenchTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --list --threads 0                               | --threads must be from 1 to 1,000
            --list --count 99999999999                       | --count must be from 1 to 10,000,000
            --list --count 1000000 --value-size 1MB          | Lower --count or --value-size
            --list --count 1000 --key-size 2                 | --key-size must be from 3
            --list --value-size lots                         | such as 512
            --list --hit-rate 0.9                            | is in percent
            --list --read-share NaN                          | is in percent
            --list --rounds 0                                | --rounds must be
            --list --uri http://:hunter2@host                | starts with redis://
            --list redis://:hunter2@host                     | redis://***@host
            --list --uri redis://host --port 1               | either --uri
            --list --rows get --threads 2                    | takes no load options
            --rounds 1 experiment million --list             | after 'experiment'
            experiment nothing                               | Choose from hit-rate
            report missing.json                              | missing.json
            """)
    void refusesBadInput(String arguments, String reason) {
        PrintStream usual = System.err;
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        System.setErr(new PrintStream(errors, true, UTF_8));
        try {
            assertThat(Bench.execute(arguments.split(" "))).isEqualTo(2);
        } finally {
            System.setErr(usual);
        }

        assertThat(errors.toString(UTF_8)).contains(reason).doesNotContain("hunter2", "\tat ");
    }

    @Test
    void recordsTheCommandWithoutItsPasswordOrDirectory() {
        assertThat(Typed.command("--uri=redis://me:a b@c@host/1", "-o", "/my files", "-c", "a|b"))
                .isEqualTo("scripts/bench '--uri=redis://***@host/1' -c 'a|b'");
    }

    @ParameterizedTest
    @EnumSource
    void anExperimentIsMadeAgainInAWorkerAndBearsMissingRows(Experiment experiment) {
        Study study = experiment.at(0.5);

        assertThat(Studies.from(study.arguments()).rows())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("entrants")
                .isEqualTo(study.rows());
        assertThat(study.findings(List.of())).hasSize(1);
        assertThat(study.plots(List.of()))
                .isNotEmpty()
                .allSatisfy(plot -> assertThat(plot.series().get(0).values()).containsOnlyNulls());
    }

    @Test
    void cleansUpWhenItIsStopped(@TempDir Path directory) throws Exception {
        try (RedisServer server = RedisServer.start();
                Jedis admin = server.connect()) {
            admin.set("theirs", "kept");
            admin.aclSetUser("me", "on", ">hunter2", "~*", "+@all");
            Path output = directory.resolve("output");
            ProcessBuilder command = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            Bench.class.getName(),
                            "--contenders=Redjay",
                            "--count=100",
                            "--threads=1",
                            "--time=600",
                            "--out=" + directory)
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile());
            command.environment().put("REDJAY_URI", "redis://me:hunter2@" + server.host() + ":" + server.port());
            Process bench = command.start();
            try {
                await().atMost(Duration.ofMinutes(1)).until(() -> admin.dbSize() > 100);
                List<ProcessHandle> workers = bench.descendants().toList();
                bench.destroy();
                bench.waitFor();

                assertThat(workers).isNotEmpty().noneMatch(ProcessHandle::isAlive);
            } finally {
                bench.destroyForcibly();
            }

            assertThat(admin.keys("*")).containsExactly("theirs");
            assertThat(Files.readString(output)).contains("Storing about").doesNotContain("hunter2", "\tat ");
        }
    }
}
