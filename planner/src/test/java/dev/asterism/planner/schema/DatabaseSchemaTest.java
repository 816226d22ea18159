package dev.asterism.planner.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.planner.optimize.ShopDatabase;
import java.util.List;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.IntPair;
import org.junit.jupiter.api.Test;

/** The schema as Calcite's own classes see it. */
class DatabaseSchemaTest {
    private final Schema root =
            new SearchPath(new ShopDatabase(), List.of("public"), null, SystemTables.NONE, AttachedTables.NONE).root();

    @Test
    void listsAndFindsNames() {
        Schema own = Lookup.get(root.subSchemas(), "PUBLIC", false);

        assertThat(root.subSchemas().getNames(LikePattern.any())).containsExactly("public");
        assertThat(own.tables().getNames(new LikePattern("c%"))).containsExactly("calendar", "country", "customer");
        assertThat(own.tables().getIgnoreCase("Sale").name()).isEqualTo("sale");
        assertThat(own.tables().get("Sale")).isNull();
    }

    @Test
    void givesCalciteTypesRowCountsKeysAndForeignKeys() {
        SchemaPlus mounted = Frameworks.createRootSchema(false).add("shop", root);
        RelOptTable invoice = RelBuilder.create(
                        Frameworks.newConfigBuilder().defaultSchema(mounted).build())
                .scan("public", "invoice")
                .build()
                .getTable();

        assertThat(invoice.getRowType().getFullTypeString())
                .isEqualTo("RecordType(INTEGER NOT NULL invoice_id, INTEGER customer_id, INTEGER units) NOT NULL");
        assertThat(invoice.getRowCount()).isEqualTo(90_000);
        assertThat(invoice.getKeys()).containsExactly(ImmutableBitSet.of(0));
        assertThat(invoice.getReferentialConstraints()).singleElement().satisfies(key -> {
            assertThat(key.getTargetQualifiedName()).containsExactly("public", "customer");
            assertThat(key.getColumnPairs()).containsExactly(IntPair.of(1, 0));
        });
    }
}
