package dev.asterism.planner.logical;

/** Work for each kind of node, so that a new kind does not compile until every such piece of work knows it. */
public interface PlanVisitor<R> {
    R visit(ScanNode node);

    R visit(AttachedScanNode node);

    R visit(FileScanNode node);

    R visit(SystemScanNode node);

    R visit(SharedScanNode node);

    R visit(StageScanNode node);

    R visit(ValuesNode node);

    R visit(WorkTableNode node);

    R visit(FilterNode node);

    R visit(ComputeNode node);

    R visit(AggregateNode node);

    R visit(WindowNode node);

    R visit(SortNode node);

    R visit(ExpandNode node);

    R visit(JoinNode node);

    R visit(BarrierNode node);

    R visit(GateNode node);

    R visit(UnionNode node);

    R visit(RecursionNode node);

    R visit(LookupNode node);

    R visit(LookupJoinNode node);

    R visit(StarNode node);

    /** For work that treats all sources alike, and is done before lookups and stars are chosen. */
    interface Early<R> extends PlanVisitor<R> {
        R visitSource(SourceNode<?> node);

        @Override
        default R visit(ScanNode node) {
            return visitSource(node);
        }

        @Override
        default R visit(AttachedScanNode node) {
            return visitSource(node);
        }

        @Override
        default R visit(FileScanNode node) {
            return visitSource(node);
        }

        @Override
        default R visit(SystemScanNode node) {
            return visitSource(node);
        }

        @Override
        default R visit(StageScanNode node) {
            return visitSource(node);
        }

        @Override
        default R visit(SharedScanNode node) {
            return visitSource(node);
        }

        @Override
        default R visit(LookupNode node) {
            throw tooEarly(node);
        }

        @Override
        default R visit(LookupJoinNode node) {
            throw tooEarly(node);
        }

        @Override
        default R visit(StarNode node) {
            throw tooEarly(node);
        }

        private static IllegalStateException tooEarly(PlanNode node) {
            return new IllegalStateException(node.getRelTypeName() + " is made by a later phase");
        }
    }
}
