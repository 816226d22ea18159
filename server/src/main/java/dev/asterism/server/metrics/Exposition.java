package dev.asterism.server.metrics;

/** A page in Prometheus's text format. Names and labels are the server's own, so none needs escaping. */
final class Exposition {
    private final StringBuilder text = new StringBuilder();

    void gauge(String name, String help, Number value) {
        family(name, "gauge", help).sample(name, value);
    }

    void counter(String name, String help, Number value) {
        family(name, "counter", help).sample(name, value);
    }

    Exposition family(String name, String type, String help) {
        text.append("# HELP %1$s %2$s\n# TYPE %1$s %3$s\n".formatted(name, help, type));
        return this;
    }

    void sample(String name, Number value) {
        text.append(name).append(' ').append(value).append('\n');
    }

    void sample(String name, String label, Object labelValue, Number value) {
        sample("%s{%s=\"%s\"}".formatted(name, label, labelValue), value);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
