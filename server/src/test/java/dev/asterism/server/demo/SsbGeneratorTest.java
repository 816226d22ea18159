package dev.asterism.server.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SsbGeneratorTest {
    @TempDir
    Path folder;

    @Test
    void dimensionsHaveTheSpecifiedCardinalities() throws IOException {
        Map<String, List<String>> customer = columns(1, SsbTable.CUSTOMER);
        assertThat(Set.copyOf(customer.get("c_custkey"))).hasSize(30_000);
        assertThat(Set.copyOf(customer.get("c_region"))).hasSize(5);
        assertThat(Set.copyOf(customer.get("c_nation"))).hasSize(25);
        assertThat(Set.copyOf(customer.get("c_city"))).hasSize(250).contains("UNITED KI1", "PERU     0");
        assertThat(columns(2, SsbTable.SUPPLIER).get("s_suppkey")).hasSize(4_000);

        Map<String, List<String>> part = columns(1, SsbTable.PART);
        assertThat(part.get("p_partkey")).hasSize(200_000);
        assertThat(Set.copyOf(part.get("p_category"))).hasSize(25);
        assertThat(Set.copyOf(part.get("p_brand1"))).hasSize(1_000).contains("MFGR#2221");
        assertThat(Set.copyOf(part.get("p_color"))).hasSize(92);
        assertThat(Set.copyOf(part.get("p_type"))).hasSize(150);
        assertThat(Set.copyOf(part.get("p_container"))).hasSize(40);

        Map<String, List<String>> date = columns(1, SsbTable.DATE);
        assertThat(date.get("d_datekey")).hasSize(2_556).startsWith("19920101");
        assertThat(Set.copyOf(date.get("d_yearmonth"))).hasSize(84).contains("Dec1997");
    }

    @Test
    void ordersFollowTheSpecifiedDistributions() throws IOException {
        Map<String, List<String>> lines = columns(0.01, SsbTable.LINEORDER);
        assertThat(Set.copyOf(lines.get("lo_orderkey"))).hasSize(15_000);
        assertThat(lines.get("lo_orderkey").size()).isCloseTo(60_000, withinPercentage(1));
        assertThat(Set.copyOf(lines.get("lo_quantity"))).hasSize(50);
        assertThat(Set.copyOf(lines.get("lo_discount"))).hasSize(11);
        assertThat(Collections.max(lines.get("lo_orderdate"))).isEqualTo("19980802");
        assertThat(lines.get("lo_custkey")).noneMatch(key -> Integer.parseInt(key) % 3 == 0);
    }

    @Test
    void oneScaleAlwaysGivesTheSameRows() throws IOException {
        assertThat(columns(0.001, SsbTable.LINEORDER)).isEqualTo(columns(0.001, SsbTable.LINEORDER));
    }

    private Map<String, List<String>> columns(double scale, SsbTable table) throws IOException {
        Path file = folder.resolve("table.csv");
        new SsbGenerator(scale).write(table, file);
        List<String[]> lines = Files.readAllLines(file).stream()
                .map(line -> line.split("\\|", -1))
                .toList();
        return IntStream.range(0, lines.get(0).length)
                .boxed()
                .collect(Collectors.toMap(
                        i -> lines.get(0)[i],
                        i -> lines.stream().skip(1).map(fields -> fields[i]).toList()));
    }
}
