package dev.asterism.server.session;

/** How one request came. It may be asked at any later time. */
public interface Delivery {
    boolean isSocketOpen();

    /**
     * Whether the socket broke a moment ago, with no sign that the reply had arrived. It may wait briefly to find out.
     *
     * @param answeredAt the {@link System#nanoTime} at which the reply was ready
     */
    boolean justBroke(long answeredAt);
}
