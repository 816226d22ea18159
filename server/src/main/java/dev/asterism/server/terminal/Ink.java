package dev.asterism.server.terminal;

/** The ways in which text is set off. */
public enum Ink {
    FAINT("90"),
    BOLD("1"),
    RED("31");

    private final String code;

    Ink(String code) {
        this.code = code;
    }

    /** The text in this ink, if the screen has colour. The caller knows that it goes to a terminal. */
    public String on(Screen screen, String text) {
        return screen.hasColor() ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
