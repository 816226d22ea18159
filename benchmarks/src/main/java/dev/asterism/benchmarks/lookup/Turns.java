package dev.asterism.benchmarks.lookup;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Times one {@link Probe} on some open databases, which take short turns, until the figures repeat. */
final class Turns {
    /** A pass has so many turns for each database, and its figure is their median. */
    private static final int TURNS = 9;

    /** The figures count once so many passes in a row lie within {@link #SPREAD} of each other. */
    private static final int PASSES = 3;

    private static final double SPREAD = 1.15;

    /** A pass of which the JIT compiler worked for a larger share does not count. */
    private static final double BUSY_SHARE = 0.1;

    private static final int MOST_PASSES = 30;

    /** A database with its table. */
    record Player(Connection connection, Accounts accounts) {}

    /** Microseconds for one run: the median of the last passes, and whether those agreed. */
    record Figure(double micros, boolean steady) {}

    private final Probe probe;
    private final List<Player> players;
    private final long turnNanos;
    private final SplittableRandom random = new SplittableRandom(1);

    /** A pass takes so many seconds for each database. */
    Turns(Probe probe, List<Player> players, double seconds) {
        this.probe = probe;
        this.players = players;
        this.turnNanos = (long) (seconds * 1e9 / TURNS);
    }

    /** A figure for each player. The statements close with their connections. */
    List<Figure> figures() throws SQLException {
        List<PreparedStatement> queries = new ArrayList<>();
        for (Player player : players) {
            queries.add(player.connection().prepareStatement(probe.sql()));
        }
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        double[][] passes = new double[players.size()][PASSES];
        int quiet = 0;
        for (int pass = 0; ; pass++) {
            long compiledMillis = compiler.getTotalCompilationTime();
            long start = System.nanoTime();
            double[] medians = pass(queries);
            double compiling = (double) (compiler.getTotalCompilationTime() - compiledMillis) * 1e6;
            quiet = compiling > BUSY_SHARE * (double) (System.nanoTime() - start) ? 0 : quiet + 1;
            List<Figure> figures = new ArrayList<>();
            for (int player = 0; player < medians.length; player++) {
                passes[player][pass % PASSES] = medians[player];
                double[] sorted = sorted(passes[player]);
                figures.add(
                        new Figure(sorted[PASSES / 2], quiet >= PASSES && sorted[PASSES - 1] <= SPREAD * sorted[0]));
            }
            if (pass + 1 == MOST_PASSES || figures.stream().allMatch(Figure::steady)) {
                return figures;
            }
        }
    }

    private double[] pass(List<PreparedStatement> queries) throws SQLException {
        double[][] turns = new double[players.size()][TURNS];
        for (int turn = 0; turn < TURNS; turn++) {
            for (int player = 0; player < players.size(); player++) {
                turns[player][turn] =
                        probe.micros(queries.get(player), players.get(player).accounts(), random, turnNanos);
            }
        }
        return Arrays.stream(turns).mapToDouble(each -> sorted(each)[TURNS / 2]).toArray();
    }

    private static double[] sorted(double[] values) {
        return Arrays.stream(values).sorted().toArray();
    }
}
