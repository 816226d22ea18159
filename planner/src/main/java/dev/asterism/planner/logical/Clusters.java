package dev.asterism.planner.logical;

import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.sql.SqlExplainLevel;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.instantiator.sun.SunReflectionFactoryInstantiator;

/**
 * Makes the cluster that Calcite asks of the nodes of one statement. Its heuristic planner takes only the metadata query
 * from that.
 *
 * <p>The cluster's constructor is skipped. It would set up Calcite's expressions, its SQL functions and its estimates. We
 * use none of them, and loading them took a fifth of the time to a new JVM's first answer.
 */
public final class Clusters {
    private static final ObjectInstantiator<RelOptCluster> BLANK =
            new SunReflectionFactoryInstantiator<>(RelOptCluster.class);

    private static final RelMetadataQuery NO_METADATA = new NoMetadata();

    private Clusters() {}

    public static RelOptCluster create() {
        RelOptCluster cluster = BLANK.newInstance();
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
