package dev.asterism.calcite;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.model.ModelHandler;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaFactory;
import org.apache.calcite.schema.SchemaPlus;

/**
 * Mounts one schema of an Asterism database in a Calcite model.
 *
 * <pre>{@code
 * {name: 'sales', type: 'custom', factory: 'dev.asterism.calcite.AsterismSchemaFactory',
 *  operand: {url: 'jdbc:asterism:file:DIR', schema: 'public'}}
 * }</pre>
 *
 * <p>The operand needs a {@code url}. It may have a {@code schema}, a {@code user} and a {@code password}.
 */
public final class AsterismSchemaFactory implements SchemaFactory {
    private static final Set<String> OPERANDS = Set.of("url", "schema", "user", "password");

    @Override
    public Schema create(SchemaPlus parent, String name, Map<String, Object> operand) {
        for (String key : operand.keySet()) {
            boolean addedByCalcite =
                    Stream.of(ModelHandler.ExtraOperand.values()).anyMatch(extra -> extra.camelName.equals(key));
            if (!addedByCalcite && !OPERANDS.contains(key)) {
                throw new IllegalArgumentException(
                        "unknown operand " + key + "; there are url, schema, user and password");
            }
        }
        if (!(operand.get("url") instanceof String url) || !url.startsWith("jdbc:asterism:")) {
            throw new IllegalArgumentException("the operand needs a url that begins with jdbc:asterism:");
        }
        Properties login = new Properties();
        for (String key : List.of("user", "password")) {
            if (operand.get(key) != null) {
                login.setProperty(key, operand.get(key).toString());
            }
        }
        Database database = new Database(url, login);
        String schema = database.schemaNamed(Objects.toString(operand.get("schema"), "public"));
        return new AsterismSchema(new AsterismConvention(database), schema);
    }
}
