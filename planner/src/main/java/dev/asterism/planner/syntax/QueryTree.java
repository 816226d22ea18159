package dev.asterism.planner.syntax;

import dev.asterism.planner.statement.KeyColumns;
import dev.asterism.planner.statement.ParameterUses;
import dev.asterism.planner.statement.Syntax;
import dev.asterism.planner.statement.TypedValue;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** A query's syntax tree. Nothing changes it once it is parsed. */
public final class QueryTree implements Syntax {
    private final SqlNode root;
    private final @Nullable WriteClauses writeClauses;
    private final SourceText source;
    private final SqlParserPos extent;
    private final ParameterUses parameters;
    private final LiftedLiterals lifted;
    private final String cacheKey;
    private final List<String> hintComments;
    private final Hints hints;
    private final boolean queryWrites;
    private final @Nullable KeyColumns keys;

    public QueryTree(
            SqlNode root,
            @Nullable WriteClauses writeClauses,
            SourceText source,
            SqlParserPos extent,
            ParameterUses parameters,
            boolean liftLiterals,
            List<String> hintComments) {
        this.hintComments = List.copyOf(hintComments);
        this.hints = Hints.of(hintComments, root);
        this.keys = null;
        this.queryWrites = writeClauses == null
                && Trees.contains(root, node -> node instanceof WithChange || node instanceof ClaimingQuery);
        this.root = root;
        this.writeClauses = writeClauses;
        this.source = source;
        this.extent = extent;
        this.parameters = parameters;
        this.lifted = liftLiterals ? LiftedLiterals.in(root) : LiftedLiterals.none();
        this.cacheKey =
                source.edited(extent, lifted.placeholders(source)) + (hintComments.isEmpty() ? "" : "\\" + hints);
    }

    private QueryTree(QueryTree plain, KeyColumns keys) {
        this.root = plain.root;
        this.writeClauses = plain.writeClauses;
        this.source = plain.source;
        this.extent = plain.extent;
        this.parameters = plain.parameters;
        this.lifted = plain.lifted;
        this.hintComments = plain.hintComments;
        this.hints = plain.hints;
        this.keys = keys;
        this.queryWrites = plain.queryWrites;
        this.cacheKey = keyReturning(plain.cacheKey, keys);
    }

    /** The cache key of a write that is asked for some columns of the rows that it changes. */
    public static String keyReturning(String plainKey, KeyColumns keys) {
        return plainKey + "\\keys" + keys.names().stream().map(Names::quote).toList() + keys.numbers();
    }

    @Override
    public QueryTree parsed() {
        return this;
    }

    @Override
    public Syntax withLiterals() {
        return new QueryTree(root, writeClauses, source, extent, parameters, false, hintComments);
    }

    @Override
    public Syntax returning(KeyColumns wanted) {
        return new QueryTree(this, wanted);
    }

    /** The columns that the client wants back from a write that has no {@code RETURNING}, if any. */
    public @Nullable KeyColumns keys() {
        return keys;
    }

    public SqlNode root() {
        return root;
    }

    /** The rest of a statement that writes. */
    public WriteClauses writeClauses() {
        return Objects.requireNonNull(writeClauses, "a query writes nothing");
    }

    public Hints hints() {
        return hints;
    }

    public LiftedLiterals lifted() {
        return lifted;
    }

    @Override
    public String sql() {
        return source.edited(extent, List.of());
    }

    public SourceText source() {
        return source;
    }

    /** The text, after some edits. */
    public String edited(List<SourceText.Edit> edits) {
        return source.edited(extent, edits);
    }

    @Override
    public ParameterUses parameters() {
        return parameters;
    }

    @Override
    public boolean queryWrites() {
        return queryWrites;
    }

    @Override
    public String cacheKey() {
        return cacheKey;
    }

    @Override
    public List<TypedValue> liftedValues() {
        return lifted.values();
    }
}
