package dev.asterism.storage.privilege;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says which rows of a table some roles may read or write.
 *
 * @param permissive a row must pass one of the permissive policies, and all the others
 * @param using for the rows that are there
 * @param check for new rows; without it, {@code using} serves for them too
 */
public record Policy(
        String name,
        Command command,
        boolean permissive,
        List<String> roles,
        @Nullable Condition using,
        @Nullable Condition check) {
    /** The names are stored, so none may change. */
    public enum Command {
        ALL,
        SELECT,
        INSERT,
        UPDATE,
        DELETE
    }

    /**
     * Text that the store does not read, with what its names meant when it was written.
     *
     * @param sources first the policy's own table, then what its subqueries read
     * @param uses the ids of the named objects that it names
     */
    public record Condition(String sql, List<Source> sources, List<Long> uses) {}

    /**
     * A table or a view as a condition knows it, whatever was renamed or added since.
     *
     * @param written its name in the condition, in parts
     * @param columns their names, by id
     * @param used the ids of the columns that the condition reads
     */
    public record Source(long id, List<String> written, Map<Integer, String> columns, Set<Integer> used) {}

    public boolean covers(Command wanted) {
        return command == Command.ALL || command == wanted;
    }

    public Stream<Condition> conditions() {
        return Stream.concat(Stream.ofNullable(using), Stream.ofNullable(check));
    }

    public Policy withRoles(List<String> others) {
        return new Policy(name, command, permissive, others.stream().distinct().toList(), using, check);
    }
}
