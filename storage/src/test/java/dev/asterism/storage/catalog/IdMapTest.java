package dev.asterism.storage.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

final class IdMapTest {
    @Test
    void agreesWithASortedMapAndLeavesEarlierVersionsAlone() {
        Random random = new Random(7);
        List<IdMap<Integer>> versions = new ArrayList<>(List.of(IdMap.empty()));
        List<TreeMap<Long, Integer>> models = new ArrayList<>(List.of(new TreeMap<>()));
        for (int step = 1; step <= 3000; step++) {
            long id = random.nextInt(10) == 0 ? Long.MAX_VALUE >> random.nextInt(63) : random.nextInt(100);
            Integer value = random.nextInt(3) == 0 ? null : random.nextInt(4);
            IdMap<Integer> map = versions.get(step - 1).with(id, value);
            TreeMap<Long, Integer> model = new TreeMap<>(models.get(step - 1));
            model.compute(id, (key, old) -> value);
            versions.add(map);
            models.add(model);

            int earlier = random.nextInt(step);
            TreeSet<Long> differing = new TreeSet<>(model.keySet());
            differing.addAll(models.get(earlier).keySet());
            differing.removeIf(
                    each -> Objects.equals(model.get(each), models.get(earlier).get(each)));
            assertThat(map.get(id)).isEqualTo(value);
            assertThat(map.values()).isEqualTo(List.copyOf(model.values()));
            assertThat(map.differences(versions.get(earlier))).isEqualTo(List.copyOf(differing));
        }
    }
}
