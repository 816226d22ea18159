package dev.asterism.executor.window;

import dev.asterism.executor.pipeline.Run;
import java.util.function.IntConsumer;

/**
 * The frames of some partitions' rows. Neighbouring rows with the same frame share its number. A frame is one range of
 * rows, or with an exclusion two or three in rising order, any of which may be empty.
 */
final class Frames {
    final int pieces;

    /** Piece by piece, then frame by frame. */
    final int[][] from;

    final int[][] to;
    final int[] frameOfRow;
    final int count;

    /** Told how one frame becomes the next. */
    interface Slider {
        /** A row enters (+1) or leaves (-1), on the way to a frame. */
        void change(int row, int delta, int frame);
    }

    /** Takes over arrays that hold each piece of each row's frame. */
    Frames(int[][] from, int[][] to, Partitions partitions) {
        this.from = from;
        this.to = to;
        pieces = from.length;
        frameOfRow = partitions.newInts(partitions.size);
        int frame = -1;
        for (int row = 0; row < partitions.size; row++) {
            boolean same = frame >= 0;
            for (int piece = 0; piece < pieces && same; piece++) {
                same = from[piece][row] == from[piece][frame] && to[piece][row] == to[piece][frame];
            }
            if (!same) {
                frame++;
                for (int piece = 0; piece < pieces; piece++) {
                    from[piece][frame] = from[piece][row];
                    to[piece][frame] = to[piece][row];
                }
            }
            frameOfRow[row] = frame;
        }
        count = frame + 1;
    }

    /** Whether each frame either extends the one before at its end, or lies wholly after it. */
    boolean onlyGrowOrJump() {
        if (pieces > 1) {
            return false;
        }
        for (int frame = 1; frame < count; frame++) {
            if (!extendsPrevious(frame) && from[0][frame] < to[0][frame - 1]) {
                return false;
            }
        }
        return true;
    }

    boolean extendsPrevious(int frame) {
        return frame > 0 && from[0][frame] == from[0][frame - 1] && to[0][frame] >= to[0][frame - 1];
    }

    /** Visits the frames in turn. Their ends move forward, so each row enters and leaves each piece about once. */
    void slide(Slider slider, IntConsumer arrive, Run run) {
        for (int frame = 0; frame < count; frame++) {
            if (frame % run.batchRows() == 0) {
                run.checkCancelled();
            }
            for (int piece = 0; piece < pieces; piece++) {
                int oldFrom = frame == 0 ? 0 : from[piece][frame - 1];
                int oldTo = frame == 0 ? 0 : to[piece][frame - 1];
                changeOutside(oldFrom, oldTo, from[piece][frame], to[piece][frame], -1, frame, slider);
                changeOutside(from[piece][frame], to[piece][frame], oldFrom, oldTo, 1, frame, slider);
            }
            arrive.accept(frame);
        }
    }

    /** Reports the rows of one range that are not in another. */
    private static void changeOutside(
            int from, int to, int otherFrom, int otherTo, int delta, int frame, Slider slider) {
        for (int row = from; row < Math.min(to, otherFrom); row++) {
            slider.change(row, delta, frame);
        }
        for (int row = Math.max(from, otherTo); row < to; row++) {
            slider.change(row, delta, frame);
        }
    }
}
