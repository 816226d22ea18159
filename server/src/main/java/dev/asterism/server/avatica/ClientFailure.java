package dev.asterism.server.avatica;

/** Carries a failure through Avatica's interfaces, which allow no checked exception of ours. */
final class ClientFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ClientFailure(Throwable cause) {
        super(cause);
    }
}
