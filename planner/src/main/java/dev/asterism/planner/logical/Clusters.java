package dev.asterism.planner.logical;

import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.DynamicRecordTypeImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.SqlExplainLevel;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.jspecify.annotations.Nullable;

/** Makes the cluster that Calcite asks of the nodes of one statement. */
public final class Clusters {
    private static final RexBuilder BUILDER = new RexBuilder(new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT));

    static final RelDataType DYNAMIC_ROW = new DynamicRecordTypeImpl(BUILDER.getTypeFactory());

    /** A cluster takes its traits from a planner. Each phase of rules then runs in a planner of its own. */
    private static final RelOptPlanner NO_TRAITS =
            new HepPlanner(HepProgram.builder().build());

    private static final RelMetadataQuery NO_METADATA = new NoMetadata();

    private Clusters() {}

    public static RelOptCluster create() {
        RelOptCluster cluster = RelOptCluster.create(NO_TRAITS, BUILDER);
        cluster.setMetadataQuerySupplier(() -> NO_METADATA);
        return cluster;
    }

    /**
     * Rules ask our own estimator, and Calcite's handlers would be generated while the first query waits. This answers
     * only what Calcite asks when it logs a plan.
     */
    private static final class NoMetadata extends RelMetadataQuery {
        NoMetadata() {
            super(new MetadataHandlerProvider() {
                @Override
                @SuppressWarnings("NullAway") // No handler is ever called.
                public <H extends MetadataHandler<?>> H handler(Class<H> kind) {
                    return null;
                }
            });
        }

        @Override
        public Boolean isVisibleInExplain(RelNode node, SqlExplainLevel level) {
            return true;
        }

        @Override
        public Double getRowCount(RelNode node) {
            return Double.NaN;
        }

        @Override
        public @Nullable RelOptCost getCumulativeCost(RelNode node) {
            return null;
        }
    }
}
