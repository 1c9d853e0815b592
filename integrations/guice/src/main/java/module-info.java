/** The JCache annotations in Guice. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
module io.redjay.guice {
    requires transitive com.google.guice;
    requires transitive io.redjay.annotations;
    requires aopalliance;
    requires jakarta.inject; // Guice needs it, and as an automatic module cannot say so

    exports io.redjay.guice;
}
