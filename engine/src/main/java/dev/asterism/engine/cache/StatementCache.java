package dev.asterism.engine.cache;

import dev.asterism.planner.parser.Skeleton;
import dev.asterism.planner.parser.Template;
import dev.asterism.planner.statement.Statement;
import java.util.List;
import java.util.function.Function;

/** Spares a statement its parse, if one of the same shape has been parsed. Threads may share it. */
public final class StatementCache {
    /** A skeleton has a template for each set of literals that are not lifted, and for each pattern of those that are. */
    private static final int MOST_VARIANTS = 16;

    private final Variants<String, Template> templates = new Variants<>(MOST_VARIANTS, Template::bytes);

    public Statement get(String sql, Function<String, Statement> parser) {
        if (!templates.hasRoomFor((long) Template.CHARACTER_BYTES * sql.length())) {
            return parser.apply(sql);
        }
        Skeleton skeleton = new Skeleton(sql);
        List<Template> known = templates.get(skeleton.key());
        for (Template template : known) {
            Statement statement = template.fit(skeleton);
            if (statement != null) {
                return statement;
            }
        }
        Statement parsed = parser.apply(sql);
        templates.put(skeleton.key(), new Template(skeleton, parsed), known);
        return parsed;
    }
}
